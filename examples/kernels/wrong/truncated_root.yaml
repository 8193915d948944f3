# The root is truncated, not rounded.
format: 1
op: magnitude_phase
kernel:
  source: magnitude.cl
  options: -DTRUNCATED_ROOT
  entry: magnitudes
  args: [gx, gy, magnitude, {int: gx.size}]
  global: ["round_up(gx.size, 64)"]
  local: [64]
