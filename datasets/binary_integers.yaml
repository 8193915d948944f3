# Outside nightly each sweep names a few pairs of type and variant, as each pair is a build. In
# nightly the types come last, so that workers side by side build different programs.
format: 1
include: sets.yaml
sets:
  cheap: [add, sub, mul, squared_difference, p_relu]
  overflows: [wrap, saturate]
  hard: [uniform, wide, edges]
sweeps:
  - name: sums
    suite: smoke
    op: add
    dtype: s32
    a.values: "2147483647,-2147483648,5"
    b.values: "1,-1,-7"
    zip:
      overflow: $overflows
      y.expect: ["-2147483648,2147483647,-2", "2147483647,-2147483648,-2"]
  - name: differences
    suite: smoke
    op: sub
    dtype: s32
    a.values: "0,-2147483648,5"
    b.values: "-2147483648,1,7"
    zip:
      overflow: $overflows
      y.expect: ["-2147483648,2147483647,-2", "2147483647,-2147483648,-2"]
  - name: products
    suite: smoke
    op: mul
    dtype: s32
    a.values: "65536,-65537,-3"
    b.values: "65536,65536,7"
    zip: {overflow: $overflows, y.expect: ["0,-65536,-21", "2147483647,-2147483648,-21"]}
  - name: squares
    suite: smoke
    op: squared_difference
    dtype: s32
    a.values: "2147483647,-46340,3"
    b.values: "-2147483648,0,10"
    zip: {overflow: $overflows, y.expect: ["1,2147395600,49", "2147483647,2147395600,49"]}
  - name: slopes
    suite: smoke
    op: p_relu
    dtype: s32
    x.values: "-2147483648,-4,4"
    slope.values: "-1,3,3"
    zip: {overflow: $overflows, y.expect: ["-2147483648,-12,4", "2147483647,-12,4"]}
  - name: quotients
    suite: smoke
    op: div
    dtype: s32
    a.values: "7,-7,7,-7,5,0,-2147483648,-2147483648"
    b.values: "2,2,-2,-2,0,0,-1,1"
    zip:
      overflow: $overflows
      y.expect: ["3,-3,-3,3,0,0,-2147483648,-2147483648", "3,-3,-3,3,0,0,2147483647,-2147483648"]
  - name: remainders
    suite: smoke
    op: mod
    dtype: s32
    a.values: "7,-7,7,-7,-6,5,-5,-2147483648"
    b.values: "3,3,-3,-3,3,0,0,-1"
    zip: {fmod: [0, 1], y.expect: ["1,2,-2,-1,0,0,0,0", "1,-1,1,-1,0,0,0,0"]}
  - name: powers
    suite: smoke
    op: pow
    dtype: s32
    a.values: "3,-2,0,0,2,1,-1,-1,2,-3,-2"
    b.values: "19,31,0,-1,-1,-5,-5,-2147483648,32,21,33"
    zip:
      overflow: $overflows
      y.expect: ["1162261467,-2147483648,1,0,0,1,-1,1,0,-1870418611,0",
                 "1162261467,-2147483648,1,0,0,1,-1,1,2147483647,-2147483648,-2147483648"]
  - name: first look
    suite: smoke
    op: [$cheap, div, mod, pow]
    dtype: s32
    shape: [1000, 5x7x33]
    layout: [dense, padded]
    fill: edges

  - name: all pairs of 8 bits
    op: $cheap
    overflow: $overflows
    zip: {dtype: [u8, s8], variant: [cpu, gpu]}
    shape: 65536
    fill: exhaustive
  - {name: all quotients and powers of 8 bits, op: [div, pow], overflow: $overflows, dtype: s8,
     variant: gpu, shape: 65536, fill: exhaustive}
  - {name: all remainders of 8 bits, op: mod, fmod: [0, 1], dtype: s8, variant: gpu, shape: 65536,
     fill: exhaustive}
  - {name: all extremes of 8 bits, op: [min, max], dtype: s8, variant: gpu, shape: 65536,
     fill: exhaustive}
  - name: longer types
    op: $cheap
    overflow: $overflows
    zip:
      dtype: [u16, u32, s32, s64]
      variant: [portable, gpu, cpu, portable]
    shape: 6x528
    fill: $hard
  - name: longer quotients
    op: div
    overflow: $overflows
    zip: &divided {dtype: [u16, u32, s32, s64], variant: [cpu, portable, cpu, portable]}
    shape: 20x523
    fill: $hard
  - {name: longer remainders, op: mod, fmod: [0, 1], zip: *divided, shape: 20x523, fill: $hard}
  - name: longer powers
    op: pow
    overflow: $overflows
    zip: {a.dtype: [s32, s64, u32], b.dtype: [s32, s64, s8], variant: [cpu, portable, portable]}
    shape: 6x523
    fill: [wide, edges]
  - name: a power that no double holds
    op: pow
    dtype: s64
    a.values: "3,-7,2"
    b.values: "39,21,62"
    y.expect: "4052555153018976267,-558545864083284007,4611686018427387904"
    variant: portable
  - name: float exponents
    op: pow
    a.dtype: s32
    b.dtype: f32
    a.values: "3,2,9,1000000,10,-8,5,2,2,-1,0,2"
    b.values: "19,32,0.5,0.5,2.5,0.5,nan,-0.5,40.5,inf,-0.5,0x1p31"
    y.expect: "1162261467,0,3,1000,316,0,0,0,2147483647,1,2147483647,2147483647"
    variant: cpu
  - name: float exponents of any size
    op: pow
    overflow: $overflows
    a.dtype: s32
    b.dtype: f32
    shape: 10x523
    a.fill: wide
    b.fill: $hard
    variant: cpu
  - name: every square has its root
    op: pow
    a.dtype: s32
    a.shape: 70000
    a.fill: exhaustive
    b.dtype: f32
    b.values: ["0.5", "1.5"]
    variant: cpu
  - {name: long extremes, op: [min, max], dtype: s64, variant: portable, shape: 6x523, fill: $hard}

  - name: all pairs of 8 bits, in each variant
    suite: nightly
    op: [$cheap, div, pow]
    overflow: $overflows
    shape: 65536
    fill: exhaustive
    seed: 1
    dtype: [u8, s8]
    variant: all
  - name: every type
    suite: nightly
    op: [$cheap, div, pow]
    overflow: $overflows
    shape: 20x523
    fill: $hard
    dtype: $integers
    variant: all
  - {name: every remainder, suite: nightly, op: mod, fmod: [0, 1], shape: 128x512,
     fill: [$hard, exhaustive], dtype: $integers, variant: all}
  - {name: every extreme, suite: nightly, op: [min, max], shape: 128x512, fill: [edges, exhaustive],
     dtype: $integers, variant: all}
  - name: every dividend of 16 bits
    suite: nightly
    op: div
    a.shape: 65536
    a.fill: exhaustive
    b.shape: 32x1
    b.fill: wide
    dtype: [u16, s16]
    variant: all
  - name: every type of exponent
    suite: nightly
    op: pow
    overflow: $overflows
    shape: 10x523
    a.fill: wide
    b.fill: $hard
    zip:
      a.dtype: [u8, s8, u16, s16, u32, s32, s32, s64, s64, u8, s8, u16, s16, u32, s32, s64, s64]
      b.dtype: [s8, s64, u8, u32, s16, u16, s64, s32, u8, f32, f16, bf16, f32, f32, f32, f32, f16]
    variant: all
