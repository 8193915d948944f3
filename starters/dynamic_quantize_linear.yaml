format: 1
op: @op@
kernel:
  source: @op@.cl
  launches:
    - entry: find_scale
      args: [x, y_scale, y_zero_point, {long: x.size}]
      global: [1]
    - entry: my_@op@
      args: [x, y_scale, y_zero_point, y, {long: x.size}]
      global: ["round_up(x.size, 64)"]
      local: [64]
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
