# The loop ends at i <= size. fmin and fmax would hide a stray NaN.
format: 1
op: minmax
kernel:
  source: minmax.cl
  options: -DREAD_PAST_ROW
  entry: minmax
  args: [x, range, {int: "x.size / range.shape[0]"}]
  global: ["range.shape[0]"]
  local: [1]
