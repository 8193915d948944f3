format: 1
op: @op@
kernel:
  source: @op@.cl
  launches:
    - entry: my_@op@_rows
      args: [x, y, {long: x.size}, {long: "x.shape[-1]"}]
      global: ["round_up(x.size / x.shape[-1], 64)"]
      local: [64]
    - entry: my_@op@_columns
      args: [y, {long: x.size}, {long: "x.shape[-2]"}, {long: "x.shape[-1]"}]
      global: ["round_up(x.size / x.shape[-2], 64)"]
      local: [64]
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
