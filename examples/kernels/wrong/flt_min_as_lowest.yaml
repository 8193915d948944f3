# The maximum starts from FLT_MIN, which is the least positive float and not the lowest.
format: 1
op: minmax
kernel:
  source: minmax.cl
  options: -DFLT_MIN_AS_LOWEST
  entry: minmax
  args: [x, range, {int: "x.size / range.shape[0]"}]
  global: ["range.shape[0]"]
  local: [1]
