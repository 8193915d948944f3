format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, gx, gy, {long: x.size}, {long: "x.shape[-2]"}, {long: "x.shape[-1]"},
         {int: "border == 'constant'"}, {int: constant_value}]
  global: ["round_up(x.size, 64)"]
  local: [64]
  # Without one of the outputs in args, the kernel gets the cases that omit it.
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
