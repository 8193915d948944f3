# Right out of place. In place, an element may be overwritten before its neighbour has read it.
format: 1
op: shift
kernel:
  source: ../right/shift_gather.cl
  entry: shift
  args: [x, y, {int: "x.shape[-1]"}, {long: by}]
  global: ["round_up(x.shape[-1], 64)", "x.size / x.shape[-1]"]
  local: [64, 1]
  inplace: true
