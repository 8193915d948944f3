# What `twinop bench` times unless told otherwise: contiguous tensors far larger than any cache.
format: 1
sets:
  large: 16384x4096
sweeps:
  - {op: copy, shape: $large}
  - {op: greater, dtype: [f32, f16, s16, u8], shape: $large}
  - {op: equal, dtype: qu8, a.scale: 0.5, a.zero: 10, shape: $large}
  - {op: greater, dtype: [f32, u8], a.shape: $large, b.shape: [4096, 16384x1, scalar]}
  - {op: quantize, dtype: [f32, f16], y.scale: 0.1, y.zero: 3, shape: $large}
  - {op: dequantize, x.scale: 0.1, x.zero: 3, shape: $large}
  - {op: quantize_minmax, range: [auto, none], shape: 16x1x1024x4096}
  - {op: minmax, shape: 16x1x1024x4096}
  - {op: mean_stddev_norm, dtype: [f32, f16, bf16], shape: $large}
  - {op: shift, by: 3, dtype: [f32, f16], shape: $large, inplace: [~, x]}
  - {op: magnitude_phase, dtype: [s16, s32], shape: $large}
  - {op: [softmax, layer_normalization], dtype: [f32, f16], shape: $large}
  - {op: [add, relu, exp, gelu], dtype: [f32, f16], shape: $large}
  - {op: cast, zip: {dtype: [f32, f16, u8], y.dtype: [f16, f32, f32]}, shape: $large}
  - {op: reduce_sum, axes: [[0], [1]], dtype: [f32, f16], shape: $large}
  - {op: transpose, dtype: [f32, f16], shape: $large}
