format: 1
op: quantize_minmax
kernel:
  source: quantize_minmax.cl
  entry: quantize
  options: -DGAIN
  args: [x, range, y, {int: "x.size / range.shape[0]"}]
  global: ["round_up(x.size / range.shape[0], 64)", "range.shape[0]"]
  local: [64, 1]
