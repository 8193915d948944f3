format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${gx.ctype} -DSATURATE=convert_${gx.ctype}_sat
  args: [gx, gy, magnitude, phase, {long: gx.size}@arguments@]
  global: ["round_up(gx.size, 64)"]
  local: [64]
  dtype: [s16, s32]
  # Without one of the outputs in args, the kernel gets the cases that omit it.
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "gx.stride[-2]"}
