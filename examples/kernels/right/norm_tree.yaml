format: 1
op: mean_stddev_norm
kernel:
  source: norm_tree.cl
  entry: normalize_rows
  args: [x, y, {int: "x.shape[-1] / 4"}, {local: "64 * 4"}]
  global: ["x.size / x.shape[-1] * 64"]
  local: [64]
  where: "x.shape[-1] % 4 == 0"
