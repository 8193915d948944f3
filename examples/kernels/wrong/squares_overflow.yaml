# gx² + gy² overflows an int for one pair alone: −32768, −32768.
format: 1
op: magnitude_phase
kernel:
  source: magnitude.cl
  options: -DSQUARES_OVERFLOW
  entry: magnitudes
  args: [gx, gy, magnitude, {int: gx.size}]
  global: ["round_up(gx.size, 64)"]
  local: [64]
