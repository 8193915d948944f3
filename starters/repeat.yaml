format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, {long: y.size}, {int: y.rank}, {int: x.rank},
         {longs: y.shape}, {longs: x.shape}, {longs: x.stride}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # `twinop ops @op@` lists the others; f16 can be moved as ushort
  @more@
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
