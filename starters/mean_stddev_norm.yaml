format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DGROUP=64
  args: [x, y, {long: "x.shape[-1]"}@arguments@]
  global: ["x.size / x.shape[-1] * 64"]
  local: [64]
  dtype: [f32]        # f16 needs vload_half and vstore_half, and an option like -DT=${x.ctype}
  # These ask for more cases:
  # inplace: true
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
