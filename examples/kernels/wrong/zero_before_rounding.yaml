# An odd zero point, added before rounding, sends each tie the other way.
format: 1
op: quantize
kernel:
  source: quantize.cl
  options: -DZERO_BEFORE_ROUNDING
  entry: quantize
  args: [x, y, {int: x.size}, {float: y.scale}, {int: y.zero}]
  global: ["round_up(x.size, 64)"]
  local: [64]
