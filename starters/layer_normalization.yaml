format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, scale, {optional: bias}, y, {optional: mean}, {optional: inv_std_dev},
         {long: "x.size / (x.shape[axis] * x.stride[axis])"},
         {long: "x.shape[axis] * x.stride[axis]"}, {float: epsilon}]
  global: ["round_up(x.size / (x.shape[axis] * x.stride[axis]), 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  stash_type: [1]     # f32
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
  # broadcast: true   # likewise: a broadcast axis has the stride 0
