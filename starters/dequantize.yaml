format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${x.ctype}
  args: [x, y, {long: x.size},
         {scales: x}, {zeros: x}, {long: x.channels}, {long: x.channel_size}@arguments@]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [qu8, qs8]   # qu16 and qs16 work too
  y.dtype: [f32]      # f16 needs vstore_half
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
