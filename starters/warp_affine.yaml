format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, {long: y.size}, {long: "y.shape[-2]"}, {long: "y.shape[-1]"},
         {long: "x.shape[-2]"}, {long: "x.shape[-1]"},
         {float: "matrix[0]"}, {float: "matrix[1]"}, {float: "matrix[2]"},
         {float: "matrix[3]"}, {float: "matrix[4]"}, {float: "matrix[5]"},
         {int: "interpolation == 'bilinear'"}, {int: "border == 'constant' ? constant_value : -1"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
