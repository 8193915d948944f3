# The sum of a long row misses its last term.
format: 1
op: softmax
kernel:
  source: softmax.cl
  options: -DDROPPED_TERM
  entry: softmax_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
