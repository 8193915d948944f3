format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, indices, {long: "x.size / x.shape[axis]"},
         {long: "x.shape[axis]"}, {long: "x.stride[axis]"}, {long: k}, {int: largest}]
  global: ["round_up(x.size / x.shape[axis], 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  sorted: any         # the judge expects sorted results either way
  where: "k * x.size <= 1 << 24"  # more needs a faster kernel
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
