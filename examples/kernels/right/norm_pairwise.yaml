format: 1
op: mean_stddev_norm
kernel:
  source: norm_pairwise.cl
  entry: normalize_rows
  options: -DT=${x.ctype} -DBF16=${x.dtype == 'bf16'}
  args: [x, y, {int: "x.shape[-1]"}, {float: epsilon}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
  dtype: [f16, bf16]
