format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DT=${x.ctype}
  args: [x, y, {long: x.size}, {long: "x.shape[-1]"}, {int: y.zero}@arguments@]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [f32, qu8]   # `twinop ops @op@` lists the others; f16 can be moved as ushort
  # These ask for more cases:
  # inplace: true     # once no work-item overwrites what another has yet to read
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
