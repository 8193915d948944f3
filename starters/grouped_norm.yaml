format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, scale, bias, y, {long: "x.shape[0] * @groups@"}, {long: "x.stride[0] / @groups@"},
         {long: "x.shape[1]"}, {long: "x.stride[1]"}, {float: epsilon}]
  global: ["round_up(x.shape[0] * @groups@, 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
