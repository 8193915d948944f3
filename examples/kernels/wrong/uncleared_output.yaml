# The atomics count on a cleared output, but `zero: [range]` is missing.
format: 1
op: minmax
kernel:
  source: ../right/minmax_atomic.cl
  launches:
    - entry: gather
      args: [x, range, {int: "x.size / range.shape[0]"}]
      global: [128, "range.shape[0]"]
      local: [32, 1]
    - entry: finish
      args: [range]
      global: [range.size]
      local: [2]
