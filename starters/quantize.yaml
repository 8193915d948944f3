format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${y.ctype} -DSATURATE=convert_${y.ctype}_sat
  args: [x, y, {long: x.size},
         {scales: y}, {zeros: y}, {long: y.channels}, {long: y.channel_size}@arguments@]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [f32]        # f16 needs vload_half
  y.dtype: [qu8, qs8] # qu16 and qs16 work too
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
