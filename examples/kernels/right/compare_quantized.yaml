format: 1
op: equal
kernel:
  source: compare_quantized.cl
  entry: compare
  args: [a, {float: a.scale}, {int: a.zero}, b, {float: b.scale}, {int: b.zero}, y, {int: y.size},
         {uchar: "y.dtype == 'bool' ? 1 : 255"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [qu8]
