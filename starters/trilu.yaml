format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, {long: x.size}, {long: "x.shape[-2]"}, {long: "x.shape[-1]"},
         {int: upper}, {long: k}]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [f32]        # `twinop ops @op@` lists the others; f16 can be moved as ushort
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
