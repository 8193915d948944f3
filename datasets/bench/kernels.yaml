# What `twinop bench` times a user's kernel on, unless it has sweeps of its own. Each kernel keeps the
# types that it takes.
format: 1
sets:
  large: 4096x4096
  any: [bool, u8, s8, u16, s16, u32, s32, s64, f16, bf16, f32, qu8, qs8, qu16, qs16]
  real: [f32, f16, bf16]
  codes: [qu8, qs8, qu16, qs16]
sweeps:
  - {op: [copy, equal, not_equal, greater, greater_or_equal, less, less_or_equal], dtype: $any, shape: $large}
  - {op: shift, by: 3, dtype: $any, shape: $large}
  - {op: quantize, dtype: $real, y.dtype: $codes, y.scale: [1, 0.1], shape: $large}
  - {op: dequantize, dtype: $codes, y.dtype: $real, x.scale: [1, 0.1], shape: $large}
  - {op: quantize_minmax, range: [auto, none], shape: 4x1x1024x4096}
  - {op: minmax, shape: 4x1x1024x4096}
  - {op: mean_stddev_norm, dtype: $real, shape: [$large, 65536x256]}
  - {op: magnitude_phase, dtype: [s16, s32], shape: $large}
  - {op: [softmax, log_softmax, layer_normalization, rms_normalization], dtype: $real, shape: [$large, 65536x256]}
