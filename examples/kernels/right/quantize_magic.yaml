format: 1
op: quantize
kernel:
  source: quantize_magic.cl
  entry: quantize
  args: [x, y, {int: x.size}, {float: "1.0 / y.scale"}, {int: y.zero}]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [f16]
  y.dtype: [qs16]
  inplace: true
