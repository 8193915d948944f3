format: 1
op: mean_stddev_norm
kernel:
  source: mean_of_squares_f16.cl
  entry: normalize_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
  dtype: [f16]
