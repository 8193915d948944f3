# E[x²] − mean², clamped at 0, on rows so long that a plain sum may lose most of the spread too.
format: 1
op: mean_stddev_norm
kernel:
  source: norm_group.cl
  options: -DMEAN_OF_SQUARES
  entry: normalize_rows
  args: [x, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1] * 64"]
  local: [64]
  where: "x.shape[-1] == 4096"
