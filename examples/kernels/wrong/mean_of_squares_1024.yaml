# E[x²] − mean², clamped at 0, in a kernel for one width.
format: 1
op: mean_stddev_norm
kernel:
  source: norm_group.cl
  options: -DMEAN_OF_SQUARES
  entry: normalize_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1] * 64"]
  local: [64]
  where: "x.shape[-1] == 1024"
