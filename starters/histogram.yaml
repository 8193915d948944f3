format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, {long: x.size}, {long: "x.shape[-2] * x.shape[-1]"}@arguments@]
  global: ["round_up(x.size, 64)"]
  local: [64]
  zero: [y]
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
