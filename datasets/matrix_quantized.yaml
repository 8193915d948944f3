# The 8-bit matrix products. One build serves signed and unsigned bytes. The expected values are NumPy's.
format: 1
include: [sets.yaml, matrix.yaml]
sets:
  bytes: [qu8, qs8]
sweeps:
  - name: defining values of mat_mul_integer
    op: mat_mul_integer
    a.dtype: qu8
    b.dtype: qs8
    a.shape: 2x3
    b.shape: 3x2
    a.values: "0,255,3,4,5,6"
    b.values: "-128,127,9,0,-1,2"
    zip:
      a.axis: [~, 0]
      a.scale: [~, "1,1"]
      a.zero: [3, "3,250"]
      b.axis: [~, 1]
      b.scale: [~, "1,1"]
      b.zero: [-1, "-1,127"]
      y.expect: ["2901,-132,-107,139", "2901,-32004,28792,61615"]
  - name: ties go to even, before the zero point is added
    op: q_linear_mat_mul
    dtype: qs8
    a.shape: 8x1
    b.shape: 1x1
    a.values: "1,3,5,-1,-3,-5,127,-128"
    b.values: 4
    a.scale: 0.5
    b.scale: 0.25
    y.dtype: qs8
    zip:
      y.scale: [1, 0.25]
      y.zero: [1, -3]
      y.expect: ["1,3,3,1,-1,-1,65,-63", "-1,3,7,-5,-9,-13,127,-128"]
    variant: all
  - name: sums wrap in s32
    op: mat_mul_integer
    dtype: qu8
    a.shape: 1x40000
    b.shape: 40000x2
    a.zero: 255
    b.zero: 255
    fill: [constant, sparse]
    seed: [0, 1]

  - name: sizes
    op: mat_mul_integer
    zip:
      - &sizes {a.shape: $a_shapes, b.shape: $b_shapes}
      - &kinds
        a.dtype: [qu8, qs8, qu8, qs8]
        b.dtype: [qu8, qs8, qs8, qu8]
        a.zero: [101, -3, 0, -128]
        b.zero: [130, 0, 127, 255]
    fill: [uniform, edges]
  - name: sizes, scaled
    op: q_linear_mat_mul
    zip:
      - *sizes
      - &scaled
        a.dtype: [qu8, qs8, qu8, qs8]
        b.dtype: [qu8, qs8, qs8, qu8]
        y.dtype: [qu8, qs8, qs8, qu8]
        a.zero: [101, -3, 140, 9]
        b.zero: [130, 0, 4, 120]
        y.zero: [120, -7, 30, 0]
        a.scale: [0.02, 0.5, 3, 1e-3]
        b.scale: [0.3, 0.125, 0.01, 0.7]
        y.scale: [4, 32, 25, 0.2]
  - {name: every remainder of the depth, op: mat_mul_integer, zip: [*kinds, {a.shape: 5x1..40, b.shape: 1..40x19}]}
  - {name: of the rows, op: mat_mul_integer, zip: *kinds, a.shape: 1..40x9, b.shape: 9x19}
  - {name: of the columns, op: mat_mul_integer, zip: *kinds, a.shape: 5x9, b.shape: 9x1..40}
  - {name: of the depth scaled, op: q_linear_mat_mul, zip: [*scaled, {a.shape: 5x1..40, b.shape: 1..40x19}]}
  - {name: of the rows scaled, op: q_linear_mat_mul, zip: *scaled, a.shape: 1..40x9, b.shape: 9x19}
  - {name: of the columns scaled, op: q_linear_mat_mul, zip: *scaled, a.shape: 5x9, b.shape: 9x1..40}
  - {name: batches, op: mat_mul_integer, zip: [&batches {a.shape: $a_batches, b.shape: $b_batches}, *kinds]}
  - {name: batches scaled, op: q_linear_mat_mul, zip: [*batches, *scaled]}
  - {name: each layout, op: mat_mul_integer, layout: $layouts,
     zip: [&laid {a.shape: [5x7, 67x65, 2x3x40], b.shape: [7x5, 65x67, 2x40x19]}, *kinds]}
  - {name: each layout scaled, op: q_linear_mat_mul, layout: $layouts, zip: [*laid, *scaled]}
  - name: a scale for each row and each column
    op: q_linear_mat_mul
    zip:
      - &channels
        a.shape: [37x40, 3x40, 37x40, 2x37x5]
        b.shape: [40x37, 40x37, 40x3, 2x5x37]
        a.scale: [$scales_37, $scales_3, $scales_37, $scales_37]
        a.zero: [$zeros_37, $zeros_3, $zeros_37, $zeros_37]
        b.scale: [$scales_37, $scales_37, $scales_3, $scales_37]
        b.zero: [$zeros_37, $zeros_37, $zeros_3, $zeros_37]
      - &per_axis {a.dtype: [qu8, qs8], b.dtype: [qs8, qu8], a.axis: [-2, -2], b.axis: [-1, -1]}
      - &outputs {y.dtype: [qs8], y.scale: [3000]}
    layout: [dense, transposed]
  - {name: a zero point for each, op: mat_mul_integer, zip: [*channels, *per_axis], layout: [dense, transposed]}
  - {name: and no scales, op: mat_mul_integer, zip: *per_axis, a.shape: 2x3x40, b.shape: 2x40x37, a.zero: $zeros_3,
     b.zero: $zeros_37}
  - {name: only b per axis, op: mat_mul_integer, dtype: qu8, b.dtype: $bytes, a.shape: 5x40, b.shape: 40x37, b.axis: 1,
     b.zero: $zeros_37}
  - {name: only b per axis scaled, op: q_linear_mat_mul, dtype: qu8, b.dtype: $bytes, a.shape: 5x40, b.shape: 40x37,
     b.axis: 1, b.zero: $zeros_37, b.scale: $scales_37, y.dtype: $bytes, y.scale: 5000}
  - {name: windows on them, op: q_linear_mat_mul, a.shape: 37x40, b.shape: 40x37, a.scale: $scales_37, a.zero: $zeros_37,
     b.scale: $scales_37, b.zero: $zeros_37, zip: [*per_axis, *outputs],
     window: &windows ["3:30,17:36", "36:37,1:37"], y.layout: [dense, transposed], variant: [~, gpu]}
  - {name: one zero point or many where tensor cores would be chosen, op: mat_mul_integer, dtype: qu8, a.shape: [5x40, 1x40],
     b.shape: 40x37, a.zero: 7, zip: {b.axis: [~, 1], b.zero: [100, $zeros_37]}, variant: [cpu, gpu]}
  - {name: a depth of 16384, op: mat_mul_integer, dtype: $bytes, a.zero: 7, b.zero: 100,
     zip: &deep {a.shape: [5x16384, 1x16384], b.shape: [16384x17, 16384x17]}}
  - {name: sums past 2^24, op: mat_mul_integer, zip: [*kinds, {a.shape: [5x4099], b.shape: [4099x17]}]}
  - {name: real values past f32, op: q_linear_mat_mul, dtype: qs8, shape: 9x9, a.scale: 1e18, b.scale: 1e18,
     y.dtype: qs8, y.scale: 3e38, suite: nightly}
  - {name: scales far apart, op: q_linear_mat_mul, dtype: qs8, shape: 20x20, y.dtype: qs8,
     zip: {a.scale: [1e36, 1e-36], b.scale: [1e-36, 1e36]}, y.scale: 500}
  - {name: no depth, op: &both [mat_mul_integer, q_linear_mat_mul], dtype: qu8, a.zero: 7, a.shape: [5x0, 1x0], b.shape: 0x9}

  - name: refused
    suite: smoke
    op: *both
    refuse: invalid
    shape: 3x3
    zip:
      a.dtype: [u8, qu16, qu8, qu8, qu8, qu8]
      b.dtype: [qu8, qu8, f32, qu8, qu8, qu8]
      y.dtype: [~, ~, ~, f32, ~, ~]
      a.axis: [~, ~, ~, ~, 1, ~]
      a.scale: [~, ~, ~, ~, $scales_3, ~]
      b.axis: [~, ~, ~, ~, ~, 0]
      b.scale: [~, ~, ~, ~, ~, $scales_3]

  - {name: every variant, suite: nightly, op: mat_mul_integer, zip: [*sizes, *kinds], fill: [uniform, edges],
     layout: [dense, padded, transposed], variant: all}
  - {name: every variant scaled, suite: nightly, op: q_linear_mat_mul, zip: [*sizes, *scaled],
     layout: [dense, strided, transposed], variant: all}
  - {name: every variant per axis, suite: nightly, op: q_linear_mat_mul, zip: [*channels, *per_axis, *outputs],
     b.layout: [dense, transposed], y.layout: [dense, transposed], variant: all}
  - {name: every variant with a zero point for each, suite: nightly, op: mat_mul_integer, zip: [*channels, *per_axis],
     b.layout: [dense, transposed], y.layout: [dense, transposed], variant: all}
  - {name: every variant in windows, suite: nightly, op: q_linear_mat_mul, a.shape: 37x40, b.shape: 40x37,
     a.scale: $scales_37, a.zero: $zeros_37, b.scale: $scales_37, b.zero: $zeros_37,
     zip: [*per_axis, *outputs], window: *windows, y.layout: [dense, transposed], variant: all}
  - {name: every variant at a depth of 16384, suite: nightly, op: mat_mul_integer, zip: [*deep, *kinds],
     variant: all}
  - {name: enough large tiles to fill a GPU, suite: nightly, op: q_linear_mat_mul, a.shape: 1667x21,
     b.shape: 21x1795, zip: *scaled, variant: gpu}
