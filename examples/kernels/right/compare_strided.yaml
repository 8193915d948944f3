format: 1
op: [less, greater_or_equal]
kernel:
  source: compare_strided.cl
  entry: compare
  args: [a, {int: "a.stride[-2]"}, {int: "a.stride[-1]"},
         b, {int: "b.stride[-2]"}, {int: "b.stride[-1]"},
         y, {int: "y.stride[-2]"}, {int: "y.stride[-1]"}, {int: "y.shape[-1]"}, {int: "op == 'less'"}]
  global: ["round_up(y.shape[-1], 32)", "y.shape[0]"]
  local: [32, 1]
  layout: [dense, padded, offset, strided, transposed]
  broadcast: true
  where: "y.rank == 2"
