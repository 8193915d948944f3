# The second sum overwrites local memory while other work-items still read the first.
format: 1
op: mean_stddev_norm
kernel:
  source: norm_group.cl
  options: -DMISSING_BARRIER
  entry: normalize_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1] * 64"]
  local: [64]
