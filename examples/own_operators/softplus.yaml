# twinop validate softplus.yaml passes; with --build-options -DNAIVE it fails.
format: 1
op: softplus
reference:
  source: softplus.c
  each: softplus
  attributes: {beta: 1.0}
tolerance: {ulp: 8}
kernel:
  source: softplus.cl
  entry: softplus
  args: [x, y, {float: beta}]
  global: [x.size]
