# The launch is rounded up to whole work-groups, and the extra work-items do not return.
format: 1
op: quantize
kernel:
  source: quantize.cl
  options: -DWRITE_PAST_END
  entry: quantize
  args: [x, y, {int: x.size}, {float: y.scale}, {int: y.zero}]
  global: ["round_up(x.size, 64)"]
  local: [64]
