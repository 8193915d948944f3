format: 1
op: shift
kernel:
  source: shift_in_place.cl
  entry: shift
  args: [x, {int: "x.shape[-1]"}, {long: by}]
  global: ["x.size / x.shape[-1] * 64"]
  local: [64]
  dtype: [f16]
  inplace: true
