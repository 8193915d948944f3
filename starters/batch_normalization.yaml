format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, scale, bias, input_mean, input_var, y, {long: x.size}, {long: scale.size},
         {long: "x.rank > 1 ? x.stride[1] : 1"}, {float: epsilon}]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  training_mode: [0]  # 1 needs a launch before this, to find the moments of each channel
  momentum: any       # it is only for training
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
