# Outside nightly each sweep names a few pairs of type and variant, as each pair is a build. In
# nightly the types come last, so that workers side by side build different programs.
format: 1
include: sets.yaml
sets:
  cheap: [add, sub, mul, squared_difference, min, max]
  costly: [div, mod, pow, hypot, atan2]
sweeps:
  # (20 - 10) * 0.5 + (7 - 3) * 2 is 13, which is 52 steps of 0.25.
  - {name: a sum, suite: smoke, op: add, dtype: qu8, a.values: "20,255,0", a.scale: 0.5, a.zero: 10,
     b.values: "7,255,0", b.scale: 2, b.zero: 3, y.scale: 0.25, y.zero: 5, y.expect: "57,255,0"}
  - {name: y is quantized like a, suite: smoke, op: mul, dtype: qu8, a.values: "20,4", a.scale: 0.5,
     a.zero: 10, b.values: "3,1", y.expect: "40,4"}
  - {name: first look, suite: smoke, op: $cheap, dtype: qu8, shape: [1000, 5x7x33], a.scale: 0.1,
     a.zero: 100, b.scale: 0.07, b.zero: 131, y.scale: 0.3, y.zero: 90, layout: [dense, padded]}

  - name: all pairs of 8 bits
    op: $cheap
    zip: &bytes {dtype: [qu8, qs8], variant: [cpu, gpu]}
    a.scale: 0.11
    a.zero: 30
    b.scale: 0.07
    b.zero: 101
    y.scale: [0.13, 1.9]
    y.zero: 17
    shape: 65536
    fill: exhaustive
  - {name: all slopes of 8 bits, op: p_relu, zip: *bytes, x.scale: 0.11, x.zero: 100,
     slope.scale: 0.01, slope.zero: 20, y.scale: 0.13, y.zero: 77, shape: 65536, fill: exhaustive}
  - {name: all quotients of 8 bits, op: div, dtype: qu8, variant: portable, a.scale: 0.11,
     a.zero: 30, b.scale: 0.07, b.zero: 101, y.scale: 0.13, y.zero: 17, shape: 65536,
     fill: exhaustive}
  - {name: 0 over 0 is the zero point, op: div, dtype: qu8, variant: portable, a.values: "5,6,4,11",
     a.zero: 5, b.values: "0,0,0,2", y.zero: 9, y.expect: "9,255,0,12"}
  - {name: a float exponent, op: pow, a.dtype: qs8, b.dtype: f32, variant: portable, a.scale: 0.03,
     a.zero: -100, y.scale: 0.1, shape: 6x523, b.fill: [uniform, edges]}
  - name: scales at the ends of f32
    op: [add, sub, min, max]
    dtype: qs16
    variant: portable
    zip:
      a.scale: [0x1p-126, 1e-9, 3e33, 1e34]
      b.scale: [1.5e-38, 3e-9, 5e33, 3e33]
      y.scale: [2e-38, 4e-9, 1e34, 2e38]
    y.zero: [0, -32768]
    shape: 4x523
    fill: [uniform, edges]
  - name: bytes that overflow f32
    op: [sub, mul]
    dtype: qs8
    variant: gpu
    zip:
      a.scale: [0x1p111, 1e36, 0.5]
      b.scale: [0x1p111, 0.5, 0.5]
      y.scale: [0x1p111, 1e36, 2e38]
    shape: 4x528
    fill: [uniform, edges]
  - {name: infinity times 0, op: mul, dtype: qs8, variant: gpu, a.scale: 1e38, a.values: "100,1,-9",
     b.values: "0,1,1", y.scale: 1e37, y.zero: 5, y.expect: "5,15,-128"}
  - name: per axis
    op: [add, mul, max]
    zip:
      - *bytes
      - {a.shape: [3x2x37, 3x1], b.shape: [3x1x1, 2x3x37], b.axis: [0, 1], y.axis: [0, ~],
         y.scale: [$scales_3, ~]}
    a.axis: 0
    a.scale: $scales_3
    a.zero: $zeros_3
    b.scale: "0.01,0.02,0.005"
    b.zero: "100,64,3"
  - {name: along the row, op: [sub, min], dtype: qu8, variant: cpu, shape: 5x37, a.axis: -1,
     a.scale: $scales_37, a.zero: $zeros_37, b.scale: 0.4, b.zero: 128}
  - {name: one extreme, op: [min, max], dtype: qs16, variant: portable, b: none, a.scale: 0.3,
     y.scale: 0.2, shape: 523}
  - name: many extremes
    op: [min, max]
    dtype: qs16
    variant: portable
    a.shape: 3x5x70
    b.shape: 5x1
    x2.shape: 70
    x2.scale: 0.9
    x5.shape: [~, 3x5x70]
    b.scale: 1.1
    y.scale: 1.3
    y.zero: 99
    window: [~, "1:2,1:4,3:68"]
    inplace: [~, a]

  - name: all pairs of 8 bits, with every operator
    suite: nightly
    op: [$cheap, $costly]
    zip:
      a.scale: [0.031, 0.125]
      a.zero: [30, 0]
      b.scale: [0.017, 0.25]
      b.zero: [101, 12]
      y.scale: [0.043, 0.25]
    y.zero: 17
    shape: 65536
    fill: exhaustive
    dtype: [qu8, qs8]
    variant: all
  - {name: 16 bits, suite: nightly, op: [$cheap, $costly], a.scale: 1.1e-4, a.zero: 9000,
     b.scale: 7e-5, b.zero: 20001, y.scale: 3e-4, y.zero: 12345, shape: 20x523,
     fill: [uniform, edges], dtype: [qu16, qs16], variant: all}
  - {name: every slope, suite: nightly, op: p_relu, x.scale: 0.11, x.zero: 100, slope.scale: 0.01,
     slope.zero: 20, y.scale: 0.13, shape: 128x512, fill: exhaustive, dtype: $quantized,
     variant: all}
  - {name: truncated remainders, suite: nightly, op: mod, fmod: 1, a.scale: 0.11, a.zero: 100,
     b.scale: 0.07, b.zero: 20, y.zero: 100, y.scale: 0.1, shape: 20x523, dtype: $quantized,
     variant: all}
  - {name: every type along the row, suite: nightly, op: [add, mul], shape: 9x37, a.axis: -1,
     a.scale: $scales_37, a.zero: $zeros_37, b.scale: 0.01, layout: [dense, padded],
     dtype: $quantized, variant: all}
  - name: other exponents
    suite: nightly
    op: pow
    zip: {a.dtype: [qu8, qs16, f32], b.dtype: [s8, f16, qs8], a.scale: [0.01, 1e-4, ~],
          y.scale: [0.1, 0.01, ~], b.scale: [~, ~, 0.25]}
    shape: 6x523
    variant: all
  - {name: eight extremes, suite: nightly, op: [min, max], shape: 5x528, x2.scale: 0.9, x3.zero: 7,
     x4: auto, x5: auto, x6: auto, x7.scale: 1.2, dtype: [qu8, qs16], variant: all}
