format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${a.ctype}
  args: [a, b, y, {long: y.size}@arguments@]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [@dtype@]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "a.stride[-2]"}
  # broadcast: true   # likewise: a broadcast axis has the stride 0
