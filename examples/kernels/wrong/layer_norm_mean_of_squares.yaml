# E[x²] − mean² cancels when the mean is large beside the spread.
format: 1
op: layer_normalization
kernel:
  source: layer_norm.cl
  options: -DMEAN_OF_SQUARES
  entry: layer_norm
  args: [x, scale, bias, y, {int: "x.shape[-1]"}]
  global: ["x.size / x.shape[-1]"]
  local: [1]
