format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DINDEX=${indices.ctype}
  args: [x, indices, y, {long: y.size}, {int: y.rank}, {longs: y.shape}, {longs: x.stride},
         {int: (axis + x.rank) % x.rank}, {long: "x.shape[axis]"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # `twinop ops @op@` lists the others; f16 can be moved as ushort
  out_of_range: true  # such an index gives 0; drop this if your kernel may assume there is none
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
