format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${x.ctype}
  args: [x, y, {long: x.size}@arguments@]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [@dtype@]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
