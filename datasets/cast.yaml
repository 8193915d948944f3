# Outside nightly each sweep names a few pairs of types and a variant, as each is a build.
format: 1
op: cast
include: sets.yaml
sets:
  plain: [bool, $integers, $floats]
  overflows: [wrap, saturate]
sweeps:
  - name: a float truncates and saturates
    suite: smoke
    y.dtype: s32
    x.values: "2.9,-2.9,-0.5,2147483520,2147483648,-2147483648,-3e9,inf,-inf,nan"
    y.expect: "2,-2,0,2147483520,2147483647,-2147483648,-2147483648,2147483647,-2147483648,0"
  - name: an integer wraps or saturates
    suite: smoke
    dtype: s16
    y.dtype: s8
    x.values: "200,-129,-5,32767"
    zip: {overflow: $overflows, y.expect: ["-56,127,-5,-1", "127,-128,-5,127"]}
  - name: first look
    suite: smoke
    zip: {dtype: [f32, s16], y.dtype: [s32, u8]}
    shape: [scalar, 1000, 5x7x33, 0x3]
    layout: [dense, padded]
    fill: edges

  # Each is off by one step if it is rounded to f32 first, or truncated, or if a tie goes up.
  - name: a long integer is rounded once
    dtype: s64
    y.dtype: bf16
    x.values: "16842753,16842752,16973823,-16842753,4629700416936869889,9223372036854775807"
    y.expect: "0x4b81,0x4b80,0x4b81,0xcb81,0x5e81,0x5f00"
    y.rtol: 0
    variant: portable
  - name: halves round to even
    y.dtype: f16
    x.values: "2049,2051,65519,65520,0x1p-25,0x1.8p-24,-1e-9,nan"
    y.expect: "2048,2052,65504,inf,0,0x1p-23,-0,nan"
    y.rtol: 0
    variant: cpu
  - {name: truth, y.dtype: bool, x.values: "0,-0,0.1,-256,nan,inf", y.expect: "0,0,1,1,1,1",
     variant: cpu}
  - name: limits
    zip:
      dtype:   [f32, f32, f32, f32, f16, bf16, s64, s32, u32, u8, s64]
      y.dtype: [s32, f16, bool, s64, u8, u32, bf16, bf16, f32, f16, bool]
      variant: [cpu, cpu, cpu, portable, gpu, cpu, portable, cpu, portable, gpu, portable]
    shape: 10x528
    fill: [uniform, wide, edges]
  - name: limits of integers
    overflow: $overflows
    zip:
      dtype:   [s16, s16, s8, s8, u32, u32, s64, s64, s32]
      y.dtype: [u8, s8, u8, s8, s32, u32, u32, s32, s64]
      variant: [cpu, cpu, gpu, gpu, portable, portable, portable, portable, cpu]
    shape: 4x528
    fill: [wide, edges, exhaustive]
  - name: every value of 16 bits
    zip: {dtype: [f16, bf16, s16], y.dtype: [u8, u32, s8], variant: [gpu, cpu, cpu]}
    shape: 65536
    fill: exhaustive
  # Seed N starts at N * 4096: these stretches hold 2^24 + 2^16, a tie of bf16, and its negative.
  - {name: around a tie, dtype: s32, y.dtype: bf16, variant: cpu, shape: 4096, fill: exhaustive,
     seed: [4111, 4112, 4143, 1044463, 1044464, 263168]}
  - {name: dense sizes, y.dtype: s32, shape: [1, 3, 67, 5x64, 3x1024, 4099], fill: [uniform, edges]}
  - name: ranks
    zip: {dtype: [f32, f16], y.dtype: [s32, u8], variant: [cpu, gpu]}
    shape: [$ranks, $empty]
    layout: $layouts
    fill: edges
  - {name: windows, y.dtype: s32, shape: 3x5x70, window: $windows, x.valid: [~, "0:2,1:5,2:60"]}
  - {name: in place, y.dtype: s32, shape: 5x1025, layout: $layouts, inplace: x, fill: edges}
  - name: refused
    suite: smoke
    refuse: invalid
    shape: 2x3
    zip:
      dtype: [qu8, f32, f32, f32]
      y.dtype: [f32, qs8, f16, f16]
      y.shape: [~, ~, 6, ~]
      inplace: [~, ~, ~, x]

  - name: every pair at its limits
    suite: nightly
    overflow: $overflows
    shape: 10x523
    fill: [wide, edges]
    dtype: $plain
    y.dtype: $plain
    variant: all
  - {name: every short value to every type, suite: nightly, overflow: saturate, shape: 65536,
     fill: exhaustive, dtype: [u8, s8, u16, s16, f16, bf16], y.dtype: $plain, variant: all}
  - {name: bytes that wrap, suite: nightly, dtype: u8, y.dtype: s8, shape: 4x528, fill: exhaustive,
     variant: all}
  - {name: ties in each variant, suite: nightly, shape: 4096, fill: exhaustive,
     seed: [4111, 4112, 263168, 1044463], dtype: [u32, s32, s64], y.dtype: [bf16, f32],
     variant: all}
  - {name: images, suite: nightly, zip: {dtype: [u8, f32], y.dtype: [f32, bf16]}, shape: 1083x1921,
     layout: [dense, padded], variant: all}
