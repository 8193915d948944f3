format: 1
op: magnitude_phase
kernel:
  source: magnitude_sqrt.cl
  entry: magnitudes
  args: [gx, gy, magnitude, {int: gx.size}, {int: "norm == 'l1'"}]
  global: ["round_up(gx.size, 64)"]
  local: [64]
