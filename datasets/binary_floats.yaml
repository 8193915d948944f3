# Outside nightly each sweep names a few pairs of type and variant, as each pair is a build. In
# nightly the types come last, so that workers side by side build different programs.
format: 1
include: sets.yaml
sets:
  cheap: [add, sub, mul, squared_difference, p_relu]
  costly: [div, mod, pow, hypot, atan2]
  hard: [uniform, wide, edges, offset]
sweeps:
  - {name: sums, suite: smoke, op: add, a.values: "1,-0,-0,inf,3e38,16777216",
     b.values: "2,0,-0,-inf,3e38,1", y.expect: "3,0,-0,nan,inf,16777216"}
  - {name: differences, suite: smoke, op: sub, a.values: "1,-0,inf,5", b.values: "3,0,inf,5",
     y.expect: "-2,-0,nan,0"}
  - {name: products, suite: smoke, op: mul, a.values: "2,-0,0,1e30", b.values: "-3,4,inf,1e30",
     y.expect: "-6,-0,nan,inf"}
  - {name: squares, suite: smoke, op: squared_difference, a.values: "1,10001,2e19,inf",
     b.values: "4,10000,0,inf", y.expect: "9,1,inf,nan"}
  - {name: slopes, suite: smoke, op: p_relu, x.values: "-2,3,0,-0,nan,5,-inf",
     slope.values: "0.25,0.25,inf,-1,1,nan,-1", y.expect: "-0.5,3,0,-0,nan,5,inf"}
  - {name: quotients, suite: smoke, op: div, a.values: "1,1,-1,0,inf,-3",
     b.values: "3,0,0,0,inf,inf", y.expect: "0.33333334,inf,-inf,nan,nan,-0"}
  - name: remainders
    suite: smoke
    op: mod
    a.values: "5.5,-5.5,5.5,-5.5,4,-4,-3,3,inf,1,1e30,-1e-30"
    b.values: "2,2,-2,-2,-2,2,inf,inf,2,0,11,1"
    zip:
      fmod: [0, 1]
      y.expect: ["1.5,0.5,-0.5,-1.5,-0,0,inf,3,nan,nan,4,1",
                 "1.5,-1.5,1.5,-1.5,0,-0,-3,3,nan,nan,4,-1e-30"]
  - name: powers
    suite: smoke
    op: pow
    a.values: "2,-2,-2,-8,0,0,-0,-0,nan,1,-1,-inf,0.5,2"
    b.values: "0.5,3,-2,0.5,0,-1,-3,3,0,nan,inf,3,inf,128"
    y.expect: "1.4142135,-8,0.25,nan,1,inf,-inf,-0,1,1,1,-inf,0,inf"
  - {name: lengths, suite: smoke, op: hypot, a.values: "3,3e30,3e-30,nan,-7",
     b.values: "-4,4e30,4e-30,-inf,0", y.expect: "5,5e30,5e-30,inf,7"}
  - {name: angles, suite: smoke, op: atan2, a.values: "1,0,-0,0,-0,-1,inf,1",
     b.values: "1,-0,-1,0,1,0,-inf,inf",
     y.expect: "0.7853982,3.1415927,-3.1415927,0,-0,-1.5707964,2.3561945,0"}
  - name: extremes pass nan on
    suite: smoke
    op: min
    a.values: "1,nan,3,-inf"
    b.values: "2,0,nan,inf"
    y.expect: "1,nan,nan,-inf"
  - {name: and the greatest, suite: smoke, op: max, x0.values: "1,nan,3,-inf",
     x1.values: "2,0,nan,inf", y.expect: "2,nan,nan,inf"}
  - name: first look
    suite: smoke
    op: [$cheap, $costly, min, max]
    shape: [scalar, 1000, 5x7x33, 0x3]
    layout: [dense, padded]
    fill: [uniform, edges]

  - name: cheap operators
    op: $cheap
    zip:
      dtype: [f32, f32, f32, f16, bf16]
      variant: [cpu, portable, gpu, cpu, gpu]
    shape: 6x523
    fill: $hard
  - {name: costly operators, op: $costly, shape: 40x523, fill: $hard}
  - {name: powers on a GPU, op: pow, shape: 40x523, fill: $hard, variant: gpu}
  # Large powers magnify the error of the logarithm, which is worst near the root of 2.
  - name: powers near the ends of f32
    op: pow
    a.shape: 8000
    a.fill: [uniform, wide]
    b.shape: 8x1
    b.values: "255.5,-251.3,200,-301,63,1000.1,0.99,-1"
    variant: [cpu, gpu]
  - name: both remainders
    op: mod
    fmod: [0, 1]
    variant: all
    shape: 20x523
    fill: $hard
    seed: 1
  - name: quotients of each length
    op: mod
    fmod: 1
    a.shape: 2000
    b.shape: 7x1
    b.values: "0.1,3e-3,1e-4,7e-6,3.3e-6,1e-6,1e-7"
    variant: all
  - name: whole exponents
    op: pow
    b.dtype: s64
    shape: 10x523
    a.fill: [uniform, edges]
    b.fill: [wide, edges]
    variant: cpu
  - name: an odd exponent stays odd
    op: pow
    a.values: "-1,-1,-2,-0,-0.5,-2,1.0000001"
    b.dtype: s64
    b.values: "16777217,9007199254740993,-9223372036854775807,-16777217,-3,4,16777217"
    y.expect: "-1,-1,-0,-inf,-8,16,7.389056"
    needs: strict
    variant: cpu
  - {name: extremes, op: [min, max], shape: 6x523, fill: $hard, variant: cpu}
  - name: every value of 16 bits
    op: [add, mul, squared_difference]
    zip: {dtype: [f16, bf16], variant: [cpu, gpu]}
    shape: 65536
    fill: exhaustive

  - name: every type
    suite: nightly
    op: [$cheap, $costly, min, max]
    shape: 30x523
    fill: $hard
    dtype: $floats
    variant: all
  - {name: aligned quotients, suite: nightly, op: div, dtype: bf16, variant: gpu, shape: 6x528,
     fill: $hard}
  - {name: truncated remainders, suite: nightly, op: mod, fmod: 1, shape: 30x523, fill: $hard,
     dtype: $floats, variant: all}
  - name: every value of 16 bits, with every operator
    suite: nightly
    op: [add, sub, mul, squared_difference, $costly, min, max]
    shape: 4x65536
    fill: exhaustive
    dtype: [f16, bf16]
    variant: all
  - name: every type of exponent
    suite: nightly
    op: pow
    shape: 10x523
    a.fill: [uniform, edges]
    b.fill: [wide, edges]
    zip:
      a.dtype: [f32, f32, f32, f32, f32, f32, f32, f32, f32, f16, f16, f16, bf16, bf16]
      b.dtype: [$integers, f16, bf16, f32, u8, s32, f32, s64]
    variant: all
  - {name: a million, suite: nightly, op: $costly, shape: 1000003, fill: [uniform, wide], seed: 2}
