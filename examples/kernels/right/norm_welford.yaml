format: 1
op: mean_stddev_norm
kernel:
  source: norm_welford.cl
  entry: normalize_rows
  args: [x, y, {int: "x.shape[-1]"}, {float: epsilon}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
