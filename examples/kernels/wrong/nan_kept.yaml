# A comparison in place of fmin lets a NaN replace the minimum so far.
format: 1
op: minmax
kernel:
  source: minmax.cl
  options: -DNAN_KEPT
  entry: minmax
  args: [x, range, {int: "x.size / range.shape[0]"}]
  global: ["range.shape[0]"]
  local: [1]
