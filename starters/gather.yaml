format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DINDEX=${indices.ctype}
  args: [x, indices, y, {long: y.size},
         {long: "x.shape[axis]"}, {long: "x.stride[axis]"}, {long: indices.size}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # `twinop ops @op@` lists the others; f16 can be moved as ushort
  out_of_range: true  # such an index gives 0; drop this if your kernel may assume there is none
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
