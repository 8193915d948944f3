# E[x²] − mean² cancels when the mean is large beside the spread.
format: 1
op: mean_stddev_norm
kernel:
  source: norm_serial.cl
  options: -DMEAN_OF_SQUARES
  entry: normalize_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
