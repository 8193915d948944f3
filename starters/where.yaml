format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [condition, a, b, y, {long: y.size}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # `twinop ops @op@` lists the others; f16 can be moved as ushort
  condition.dtype: [bool, u8]
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "condition.stride[-2]"}
  # broadcast: true   # likewise: a broadcast axis has the stride 0
