format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${a.ctype} -DSATURATE=convert_${a.ctype}_sat
  args: [a, b, y, {long: y.size}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [u8, s16]
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "a.stride[-2]"}
