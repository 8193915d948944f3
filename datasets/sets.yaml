# Values that the shipped datasets share. Yours can use them with `include: twinop:sets.yaml`.
format: 1
sets:
  floats: [f32, f16, bf16]
