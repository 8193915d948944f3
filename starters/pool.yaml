format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, {long: y.size},
         {long: "x.shape[2]"}, {long: "x.shape[3]"}, {long: "y.shape[2]"}, {long: "y.shape[3]"},
         {int: "kernel_shape[0]"}, {int: "kernel_shape[1]"},
         {int: "strides.size ? strides[0] : 1"}, {int: "strides.size ? strides[1] : 1"},
         {int: "pads.size ? pads[0] : 0"}, {int: "pads.size ? pads[1] : 0"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  ceil_mode: any      # it changes only the shape of y
  auto_pad: [notset]
  dilations: [[]]
  @other@
  where: "x.rank == 4"
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
