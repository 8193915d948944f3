format: 1
op: magnitude_phase
kernel:
  source: magnitude_s32.cl
  entry: polar
  args: [gx, gy, magnitude, phase, {int: gx.size}]
  global: ["round_up(gx.size, 64)"]
  local: [64]
  dtype: [s32]
  angle: [unsigned]
