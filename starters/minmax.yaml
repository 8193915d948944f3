format: 1
op: @op@
kernel:
  source: @op@.cl
  entry: my_@op@
  options: -DGROUP=64
  args: [x, range, {long: "x.shape[-3] * x.shape[-2] * x.shape[-1]"}@arguments@]
  global: ["range.shape[0] * 64"]
  local: [64]
  # These ask for more cases:
  # empty: true
  # layout: [padded]  # once the kernel takes strides, like {long: "x.stride[-2]"}
