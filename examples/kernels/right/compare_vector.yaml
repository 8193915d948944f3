format: 1
op: greater_or_equal
kernel:
  source: compare_vector.cl
  entry: compare
  args: [a, b, y, {int: y.size}]
  global: ["round_up(ceil_div(y.size, 8), 64)"]
  local: [64]
