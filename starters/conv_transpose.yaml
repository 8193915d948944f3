format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, w, {optional: bias}, y, {long: y.size}, {long: group},
         {long: "x.shape[1]"}, {long: "x.shape[2]"}, {long: "x.shape[3]"},
         {long: "y.shape[1]"}, {long: "y.shape[2]"}, {long: "y.shape[3]"},
         {long: "w.shape[2]"}, {long: "w.shape[3]"},
         {long: "strides.size ? strides[0] : 1"}, {long: "strides.size ? strides[1] : 1"},
         {long: "dilations.size ? dilations[0] : 1"}, {long: "dilations.size ? dilations[1] : 1"},
         {long: "pads.size ? pads[0] : 0"}, {long: "pads.size ? pads[1] : 0"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  where: x.rank == 4
  auto_pad: [notset]
  output_shape: [[]]
  output_padding: any  # it only lengthens y
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
