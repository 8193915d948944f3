format: 1
op: quantize_minmax
kernel:
  source: quantize_minmax_own_range.cl
  entry: quantize
  args: [x, y, {int: "x.shape[-3] * x.shape[-2] * x.shape[-1]"}]
  global: ["x.size / (x.shape[-3] * x.shape[-2] * x.shape[-1])"]
  local: [1]
