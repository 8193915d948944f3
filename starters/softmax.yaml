format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, {long: "x.size / x.shape[axis]"},
         {long: "x.shape[axis]"}, {long: "x.stride[axis]"}]
  global: ["round_up(x.size / x.shape[axis], 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
