format: 1
op: mean_stddev_norm
kernel:
  source: norm.cl
  entry: norm_rows
  options: -DT=float
  args: [x, y, {int: "x.shape[-1]"}, {float: epsilon}, {local: 256}]
  global: ["x.size / x.shape[-1] * 64"]
  local: [64]
  dtype: [f32]
