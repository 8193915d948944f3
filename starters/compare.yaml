format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${a.ctype}
  args: [a, b, y, {long: y.size},
         {float: a.scale}, {int: a.zero}, {float: b.scale}, {int: b.zero}@arguments@]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32, qu8]   # `twinop ops @op@` lists the others; a float cannot hold every s32
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "a.stride[-2]"}
  # broadcast: true   # likewise: a broadcast axis has the stride 0
