format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y0, y1, {optional: y2}, {long: x.size}, {long: "x.shape[axis] * x.stride[axis]"},
         {long: "y0.shape[axis] * x.stride[axis]"}, {long: "y1.shape[axis] * x.stride[axis]"},
         {long: "y2.given ? y2.shape[axis] * x.stride[axis] : 0"}]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [f32]        # `twinop ops @op@` lists the others; f16 can be moved as ushort
  # y3 is passed as y2 is.
  split: any          # these two change only the shapes of the parts
  num_outputs: any
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
