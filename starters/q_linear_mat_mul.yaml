format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DA=${a.ctype} -DB=${b.ctype} -DY=${y.ctype} -DSATURATE=convert_${y.ctype}_sat
  args: [a, b, y, {long: y.size}, {long: "y.shape[-2]"}, {long: "y.shape[-1]"}, {long: "a.shape[-1]"},
         {int: a.zero}, {int: b.zero}, {int: y.zero}, {float: a.scale}, {float: b.scale}, {float: y.scale}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  where: a.rank > 1 && b.rank > 1
  dtype: [qu8]        # qs8 works too
  b.dtype: [qu8, qs8]
  y.dtype: [qu8, qs8]
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "a.stride[-2]"}
