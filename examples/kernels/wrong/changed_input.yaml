# The results are right, but an input is used as scratch memory.
format: 1
op: magnitude_phase
kernel:
  source: magnitude.cl
  options: -DCHANGED_INPUT
  entry: magnitudes
  args: [gx, gy, magnitude, {int: gx.size}]
  global: ["round_up(gx.size, 64)"]
  local: [64]
