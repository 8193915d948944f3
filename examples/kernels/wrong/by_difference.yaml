# a − b is NaN for equal infinities.
format: 1
op: greater_or_equal
kernel:
  source: compare.cl
  options: -DBY_DIFFERENCE
  entry: compare
  args: [a, b, y, {int: y.size}]
  global: ["round_up(ceil_div(y.size, 4), 64)"]
  local: [64]
