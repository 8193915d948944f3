format: 1
op: dequantize
kernel:
  source: dequantize_per_axis.cl
  entry: dequantize
  args: [x, y, {scales: x}, {zeros: x}, {int: x.size}, {int: x.channels}, {int: x.channel_size}]
  global: ["round_up(x.size, 64)"]
  local: [64]
  dtype: [qs16]
  y.dtype: [f16]
