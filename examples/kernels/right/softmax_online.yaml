format: 1
op: softmax
kernel:
  source: softmax_online.cl
  entry: softmax_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
