format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${x.ctype}
  args: [x, y, {long: x.size}@arguments@]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [u8, s16]
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
