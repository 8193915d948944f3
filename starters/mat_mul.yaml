format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [a, b, y, {long: y.size}, {long: "y.shape[-2]"}, {long: "y.shape[-1]"}, {long: "a.shape[-1]"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  where: a.rank > 1 && b.rank > 1
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "a.stride[-2]"}
