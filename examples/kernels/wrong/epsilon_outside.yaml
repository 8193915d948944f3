# Epsilon is added to the root, not under it.
format: 1
op: mean_stddev_norm
kernel:
  source: norm_serial.cl
  options: -DEPSILON_OUTSIDE
  entry: normalize_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
