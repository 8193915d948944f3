# The elements after the last whole vector are never written.
format: 1
op: greater_or_equal
kernel:
  source: compare.cl
  options: -DUNHANDLED_TAIL
  entry: compare
  args: [a, b, y, {int: y.size}]
  global: ["round_up(ceil_div(y.size, 4), 64)"]
  local: [64]
