format: 1
sets:
  floats: [f32, f16]
