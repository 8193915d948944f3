# For batches of up to 32, the first launch is halved; the second still reads all 64 parts.
format: 1
op: minmax
kernel:
  source: ../right/minmax_two_launches.cl
  scratch: {parts: "range.shape[0] * 64 * 8"}
  launches:
    - entry: gather
      args: [x, parts, {int: "x.size / range.shape[0]"}]
      global: [32, "range.shape[0]"]
      local: [32, 1]
    - entry: finish
      args: [parts, range]
      global: ["range.shape[0]"]
      local: [1]
  where: "x.size / range.shape[0] <= 32"
