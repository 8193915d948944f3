format: 1
op: minmax
kernel:
  source: minmax_two_launches.cl
  scratch: {parts: "range.shape[0] * 64 * 8"}
  launches:
    - entry: gather
      args: [x, parts, {int: "x.size / range.shape[0]"}]
      global: [64, "range.shape[0]"]
      local: [64, 1]
    - entry: finish
      args: [parts, range]
      global: ["range.shape[0]"]
      local: [1]
