format: 1
op: dequantize
kernel:
  source: dequantize.cl
  entry: dequantize
  args: [x, y, {int: x.size}, {float: x.scale}, {float: x.zero}]
  global: [1024]
  local: [64]
  empty: true
  scalar: true
