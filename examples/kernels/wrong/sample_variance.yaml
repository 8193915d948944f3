# The variance is divided by n − 1, not n.
format: 1
op: mean_stddev_norm
kernel:
  source: norm_serial.cl
  options: -DSAMPLE_VARIANCE
  entry: normalize_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
