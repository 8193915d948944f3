format: 1
op: mean_stddev_norm
kernel:
  source: norm_chunks.cl
  scratch: {parts: "x.size / x.shape[-1] * ceil_div(x.shape[-1], 1000) * 8"}
  launches:
    - entry: measure
      args: [x, parts, {int: "x.shape[-1]"}]
      global: &chunks ["ceil_div(x.shape[-1], 1000)", "x.size / x.shape[-1]"]
      local: [1, 1]
    - entry: apply
      args: [x, parts, y, {int: "x.shape[-1]"}, {float: epsilon}]
      global: *chunks
      local: [1, 1]
