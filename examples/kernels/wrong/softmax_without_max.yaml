# exp overflows from 89 on, unless the greatest element is subtracted.
format: 1
op: softmax
kernel:
  source: softmax.cl
  options: -DNO_MAX
  entry: softmax_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
