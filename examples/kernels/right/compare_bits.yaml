format: 1
op: less
kernel:
  source: compare_bits.cl
  entry: compare
  args: [a, b, y, {int: y.size}, {int: "a.dtype == 'f16' ? 0x7c00 : 0x7f80"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f16, bf16]
