format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x0, x1, {optional: x2}, y, {long: y.size},
         {long: "x0.shape[axis] * y.stride[axis]"}, {long: "x1.shape[axis] * y.stride[axis]"},
         {long: "x2.given ? x2.shape[axis] * y.stride[axis] : 0"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # `twinop ops @op@` lists the others; f16 can be moved as ushort
  # x3 to x7 are passed as x2 is.
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x0.stride[-2]"}
