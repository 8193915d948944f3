format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [a, b, {optional: x2}, y, {long: y.size}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  # x3 to x7 are passed as x2 is.
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "a.stride[-2]"}
  # broadcast: true   # likewise: a broadcast axis has the stride 0
