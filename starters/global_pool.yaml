format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, {long: y.size}, {long: x.size / y.size}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
