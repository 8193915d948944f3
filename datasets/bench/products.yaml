# Matrix products and convolutions, for `twinop bench`.
format: 1
sweeps:
  - {op: mat_mul, dtype: [f32, f16], shape: [1024x1024, 4096x4096]}
  - {op: mat_mul_integer, dtype: qu8, shape: 1024x1024}
  - {op: gemm, trans_b: [0, 1], a.shape: 1x4096, b.shape: 4096x4096}
  - op: conv
    pads: "1,1,1,1"
    zip:
      group: [1, 1, 64]
      x.shape: [8x64x56x56, 8x256x14x14, 8x64x112x112]
      w.shape: [64x64x3x3, 256x256x3x3, 64x1x3x3]
    layout: [dense, channels_last]
