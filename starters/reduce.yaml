format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  args: [x, y, {long: y.size}, {long: x.size / y.size},
         {long: "axes.size ? x.stride[axes[0]] : 1"}]
  global: ["round_up(y.size, 64)"]
  local: [64]
  dtype: [f32]        # see `twinop ops @op@`; f16 needs vload_half, vstore_half
  keepdims: any       # it changes only the shape of y
  # One axis, or all. For more, pass {longs: axes}, {longs: x.shape} and {longs: x.stride}.
  where: "axes.size == 1 || axes.size == 0 && !noop_with_empty_axes"
  # This asks for more cases:
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
