# !(a < b) is true of a NaN, and a >= b is not.
format: 1
op: greater_or_equal
kernel:
  source: compare.cl
  options: -DNOT_LESS
  entry: compare
  args: [a, b, y, {int: y.size}]
  global: ["round_up(ceil_div(y.size, 4), 64)"]
  local: [64]
