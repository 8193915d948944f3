format: 1
op: row_sum
reference:
  source: row_sum.c
  entry: row_sum
  shapes: {y: ["x.size / x.shape[-1]"]}
tolerance: {ulp: 0, reason: sums of the fill `exact` do not round in any order}
kernel:
  source: row_sum.cl
  entry: row_sum
  args: [x, y, {int: "x.shape[-1]"}]
  global: [y.size]
sweeps:
  - {shape: [3x1..70, 2x5x1023..1025], fill: exact}
