format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DX=${x.ctype} -DY=${y.ctype} -DSATURATE=convert_${y.ctype}_sat
  args: [x, y, {long: x.size},
         {float: x.scale}, {int: x.zero}, {float: y.scale}, {int: y.zero}]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [qu8]        # qs8, qu16 and qs16 work too
  y.dtype: [qu8, qs8]
  # For a scale for each channel, pass {scales: x} and {zeros: x}, as `twinop new dequantize` does.
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
