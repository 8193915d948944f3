format: 1
op: layer_normalization
kernel:
  source: layer_norm_welford.cl
  entry: layer_norm
  args: [x, scale, bias, y, {int: "x.shape[-1]"}, {float: epsilon}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
