format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [a, b, {optional: c}, y, {long: "y.shape[0]"}, {long: "y.shape[1]"},
         {long: "a.shape[1 - trans_a]"}, {float: alpha}, {float: beta}, {int: trans_a}, {int: trans_b}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "a.stride[-2]"}
