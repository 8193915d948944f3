# A NaN gives 0, not the zero point.
format: 1
op: quantize
kernel:
  source: quantize.cl
  options: -DNAN_FORGOTTEN
  entry: quantize
  args: [x, y, {int: x.size}, {float: y.scale}, {int: y.zero}]
  global: ["round_up(x.size, 64)"]
  local: [64]
