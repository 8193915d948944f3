# round takes a tie away from zero; rint takes it to the even neighbour.
format: 1
op: quantize
kernel:
  source: quantize.cl
  options: -DTIES_AWAY
  entry: quantize
  args: [x, y, {int: x.size}, {float: y.scale}, {int: y.zero}]
  global: ["round_up(x.size, 64)"]
  local: [64]
