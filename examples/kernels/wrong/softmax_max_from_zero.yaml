# A maximum that starts at 0 leaves a row of large negative numbers with 0 / 0.
format: 1
op: softmax
kernel:
  source: softmax.cl
  options: -DMAX_FROM_ZERO
  entry: softmax_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
