# The index has 16 bits.
format: 1
op: quantize
kernel:
  source: quantize.cl
  options: -DSHORT_INDEX
  entry: quantize
  args: [x, y, {int: x.size}, {float: y.scale}, {int: y.zero}]
  global: ["round_up(x.size, 64)"]
  local: [64]
