format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DX=${x.ctype} -DW=${w.ctype} -DY=${y.ctype} -DSATURATE=convert_${y.ctype}_sat
  args: [x, w, {optional: bias}, y, {long: y.size}, {long: group},
         {long: "x.shape[1]"}, {long: "x.shape[2]"}, {long: "x.shape[3]"},
         {long: "y.shape[1]"}, {long: "y.shape[2]"}, {long: "y.shape[3]"},
         {long: "w.shape[2]"}, {long: "w.shape[3]"},
         {long: "strides.size ? strides[0] : 1"}, {long: "strides.size ? strides[1] : 1"},
         {long: "dilations.size ? dilations[0] : 1"}, {long: "dilations.size ? dilations[1] : 1"},
         {long: "pads.size ? pads[0] : 0"}, {long: "pads.size ? pads[1] : 0"},
         {int: x.zero}, {int: w.zero}, {int: y.zero}, {float: x.scale}, {float: w.scale}, {float: y.scale}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  where: x.rank == 4
  auto_pad: [notset]
  dtype: [qu8]        # qs8 works too
  w.dtype: [qu8, qs8]
  y.dtype: [qu8, qs8]
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
