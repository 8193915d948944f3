format: 1
op: quantize
kernel:
  source: quantize_per_axis.cl
  entry: quantize
  args: [x, y, {scales: y}, {zeros: y}, {int: x.size}, {int: y.channels}, {int: y.channel_size}]
  global: ["round_up(x.size, 64)"]
  local: [64]
  y.dtype: [qs8]
