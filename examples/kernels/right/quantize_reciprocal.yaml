format: 1
op: quantize
kernel:
  source: quantize_reciprocal.cl
  entry: quantize
  args: [x, y, {int: "x.size / 4"}, {float: y.scale}]
  global: ["round_up(x.size / 4, 64)"]
  local: [64]
  y.dtype: [qs8]
  where: "x.size % 4 == 0"
