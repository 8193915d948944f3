format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${y.ctype} -DSATURATE=convert_${y.ctype}_sat
  args: [x, y, {long: x.size}]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  y.dtype: [s32, u8]  # any integer type works
  overflow: any       # it is only for an integer x
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
