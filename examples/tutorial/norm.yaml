format: 1
op: mean_stddev_norm
kernel:
  source: norm.cl
  entry: norm
  args: [x, y, {int: "x.shape[-1]"}, {float: epsilon}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
  dtype: [f32]
