format: 1
op: shift
kernel:
  source: shift_gather.cl
  entry: shift
  args: [x, y, {int: "x.shape[-1]"}, {long: by}]
  global: ["round_up(x.shape[-1], 64)", "x.size / x.shape[-1]"]
  local: [64, 1]
