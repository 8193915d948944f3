format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, {long: y.size},
         {long: "x.shape[-2]"}, {long: "x.shape[-1]"}, {long: "y.shape[-2]"}, {long: "y.shape[-1]"},
         {float: "sizes.size ? 1.0 * sizes[-2] / x.shape[-2] : scales[-2]"},
         {float: "sizes.size ? 1.0 * sizes[-1] / x.shape[-1] : scales[-1]"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  mode: [linear]
  coordinate_transformation_mode: [half_pixel]
  keep_aspect_ratio_policy: [stretch]
  antialias: [0]
  exclude_outside: any  # these three change nothing here
  nearest_mode: any
  cubic_coeff_a: any
  where: "x.rank == 4 && axes == '2,3'"
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
