# Each pair of types is a build in each variant. So outside nightly every pair runs in the device's
# own variant, and a few in the others.
format: 1
op: quantize
include: sets.yaml
sweeps:
  - name: defining values
    suite: smoke
    y.dtype: qu8
    zip:
      x.values: ["0.5,1.5,2.5,2.9", "5e9,-5e9", "nan,inf,-inf"]
      y.zero: [~, ~, 9]
      y.expect: ["0,2,2,3", "255,0", "9,255,0"]
  - name: defining values back
    suite: smoke
    op: dequantize
    dtype: qu8
    x.scale: 0.5
    x.zero: 10
    x.values: "0,10,20,255"
    y.expect: "-5,0,5,122.5"
  - name: first look at quantize
    suite: smoke
    y.dtype: [qu8, qs8]
    y.scale: [0.1, 0.5]
    y.zero: 3
    shape: [scalar, 1000, 5x7x33, 0]
    layout: [dense, padded]
    fill: edges
  - name: first look at dequantize
    suite: smoke
    op: dequantize
    dtype: qu8
    x.scale: 0.1
    x.zero: 3
    shape: [scalar, 1000, 5x7x33, 0]
    layout: [dense, padded]

  - name: quantize scales
    dtype: $floats
    zip: {y.dtype: $zero_types, y.zero: $zeros}
    y.scale: $scales
    shape: 2x400
    fill: [uniform, edges]
  - name: quantize scales in each variant
    zip: {y.dtype: $zero_types, y.zero: $zeros}
    y.scale: $scales
    shape: 2x400
    fill: [uniform, edges]
    variant: [portable, gpu]
  - name: dequantize scales
    op: dequantize
    zip: {dtype: $zero_types, x.zero: $zeros}
    y.dtype: $floats
    x.scale: $scales
    shape: 2x400
    fill: edges
  - name: dequantize scales in each variant
    op: dequantize
    zip:
      dtype: [qu8, qu8, qs16, qs16, qs8]
      y.dtype: [f32, f32, f16, f16, bf16]
      variant: [portable, gpu, portable, gpu, gpu]
    x.zero: [0, 101]
    x.scale: $scales
    shape: 2x400
    fill: edges
  - name: quantize at the ends of f32
    y.dtype: [qs8, qu16]
    y.scale: [0x1p-126, 1.5e-38, 1e-30, 1e30, 0x1p127, 3.4e38]
    shape: 4x500
    fill: [wide, edges]
    variant: all
  - name: dequantize at the ends of f32
    op: dequantize
    dtype: qs16
    y.dtype: $floats
    x.scale: &end_scales [0x1p-126, 1e-9, 2.0009, 1e34, 3.4e38]
    shape: 65536
    fill: exhaustive
  - {name: dequantize at the ends of f16, op: dequantize, dtype: qs16, y.dtype: f16,
     x.scale: *end_scales, shape: 65536, fill: exhaustive, variant: [portable, gpu]}
  - name: quantize every value of 16 bits
    dtype: [f16, bf16]
    y.dtype: [qs8, qs16]
    y.scale: [0.007, 3]
    shape: 65536
    fill: exhaustive
  - {name: quantize every f16 on a GPU, dtype: f16, y.dtype: qs16, y.scale: [0.007, 3],
     shape: 65536, fill: exhaustive, variant: gpu}
  - name: quantize tails
    zip: {dtype: [f32, f16, f16], y.dtype: [qu8, qs16, qs16], variant: [all, ~, gpu]}
    y.scale: 0.3
    y.zero: 7
    shape: [$rows, $heights]
    layout: [dense, padded]
    fill: edges
  - name: dequantize tails
    op: dequantize
    zip: {dtype: [qu8, qs16], y.dtype: [f32, f16]}
    x.scale: 0.3
    x.zero: 7
    shape: [$rows, $heights]
    layout: [dense, padded]
    variant: all
  - name: quantize ranks
    y.scale: 0.3
    shape: [$ranks, $empty, $primes]
    layout: $layouts
    fill: edges
    variant: all
  - name: dequantize ranks
    op: dequantize
    x.scale: 0.3
    shape: [$ranks, $empty, $primes]
    layout: $layouts
    variant: all
  - name: quantize per axis
    zip:
      - {dtype: [f32, f32, f16], y.dtype: [qu8, qs8, qs16], variant: [all, all, ~]}
      - shape: &axis_shapes [3x2x37, 2x3x37, 3x2x37, 37x3, 37, 2x37x20]
        y.axis: &axes [0, 1, -1, 1, 0, -2]
        y.scale: &axis_scales [$scales_3, $scales_3, $scales_37, $scales_3, $scales_37, $scales_37]
        y.zero: &axis_zeros [$zeros_3, $zeros_3, $zeros_37, $zeros_3, $zeros_37, $zeros_37]
    layout: $layouts
    fill: edges
  - name: dequantize per axis
    op: dequantize
    zip:
      - {dtype: [qu8, qs16], y.dtype: [f32, f16], variant: [all, ~]}
      - {shape: *axis_shapes, x.axis: *axes, x.scale: *axis_scales, x.zero: *axis_zeros}
    layout: $layouts
  - name: quantize windows
    zip: {y.axis: [~, 0], y.scale: [0.3, $scales_3], y.zero: [4, $zeros_3]}
    shape: 3x5x70
    layout: [dense, padded, transposed]
    window: $windows
    variant: all
  - name: dequantize windows
    op: dequantize
    zip: {x.axis: [~, 0], x.scale: [0.3, $scales_3], x.zero: [4, $zeros_3]}
    shape: 3x5x70
    layout: [dense, padded, transposed]
    window: $windows
    variant: all
  - {name: valid regions, op: [quantize, dequantize], shape: 5x20, x.valid: "1:4,2:19"}
  - name: quantize in place
    zip: {dtype: [f16, bf16, f16], variant: [~, ~, gpu]}
    y.dtype: qs16
    y.scale: 0.3
    shape: [3x17, 5x1025]
    layout: $layouts
    inplace: x
  - name: dequantize in place
    op: dequantize
    dtype: qs16
    zip: {y.dtype: [f16, bf16], variant: [all, ~]}
    x.scale: 0.3
    shape: [3x17, 5x1025]
    layout: $layouts
    inplace: x
  - {name: an image, op: [quantize, dequantize], shape: 1083x1921, layout: padded, variant: all}

  - name: refused by quantize
    suite: smoke
    refuse: invalid
    shape: 2x3
    zip:
      dtype: [s32, qu8, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32]
      y.dtype: [~, ~, u8, f32, qu8, qu8, qu8, qu8, qs8, qu16, qu8, qu8]
      y.scale: [~, ~, ~, ~, 0, -0.5, nan, inf, ~, ~, "1,2", "1,2"]
      y.zero: [~, ~, ~, ~, ~, ~, ~, ~, 128, -1, ~, ~]
      y.axis: [~, ~, ~, ~, ~, ~, ~, ~, ~, ~, 1, -3]
  - name: refused by dequantize
    op: dequantize
    refuse: invalid
    shape: 2x3
    zip:
      dtype: [f32, u8, qu8, qu8, qs16, qu8]
      y.dtype: [~, ~, s32, ~, ~, ~]
      x.scale: [~, ~, ~, 0, ~, ~]
      x.zero: [~, ~, ~, ~, 32768, ~]
      inplace: [~, ~, ~, ~, ~, x]

  - name: quantize by every scale
    suite: nightly
    dtype: $floats
    zip: {y.dtype: $zero_types, y.zero: $zeros}
    y.scale: [$powers, 3e-6, 0.003921569, 0.1, 3, 77.7, 1000]
    shape: 5000
    fill: [uniform, edges]
    variant: all
  - name: dequantize by every scale
    suite: nightly
    op: dequantize
    zip: {dtype: $zero_types, x.zero: $zeros}
    y.dtype: $floats
    x.scale: [$powers, 3e-6, 0.003921569, 0.1, 3, 77.7, 1000]
    shape: 5000
    fill: [uniform, edges]
    variant: all
  - {name: quantize every value of 16 bits in each variant, suite: nightly, dtype: [f16, bf16],
     y.dtype: [qs8, qs16], y.scale: [0.007, 3], shape: 65536, fill: exhaustive, variant: all}
  - {name: dequantize at the ends in each variant, suite: nightly, op: dequantize, dtype: qs16,
     y.dtype: $floats, x.scale: *end_scales, shape: 65536, fill: exhaustive, variant: all}
  - {name: quantize in place in each variant, suite: nightly, dtype: [f16, bf16], y.dtype: qs16,
     y.scale: 0.3, shape: [$rows, $heights], layout: $layouts, inplace: x, fill: edges,
     variant: all}
  - {name: dequantize in place in each variant, suite: nightly, op: dequantize, dtype: qs16,
     y.dtype: bf16, x.scale: 0.3, shape: [3x17, 5x1025], layout: $layouts, inplace: x, variant: all}
  - {name: quantize tails in scalars, suite: nightly, dtype: f16, y.dtype: qs16, y.scale: 0.3, y.zero: 7,
     shape: [$rows, $heights], layout: [dense, padded], fill: edges, variant: portable}
  - name: many ties
    suite: nightly
    y.dtype: [qu8, qs16]
    y.scale: [1.1e-6, 0.0123, 0.33333334, 0.99999994, 1.0000001, 1.9999999, 7, 997]
    shape: 1000003
    fill: edges
    variant: all
  - name: quantize every type per axis
    suite: nightly
    dtype: $floats
    y.dtype: $quantized
    zip: {shape: *axis_shapes, y.axis: *axes, y.scale: *axis_scales, y.zero: *axis_zeros}
    layout: $layouts
    fill: [uniform, edges]
    variant: all
  - name: dequantize every type per axis
    suite: nightly
    op: dequantize
    dtype: $quantized
    y.dtype: $floats
    zip: {shape: *axis_shapes, x.axis: *axes, x.scale: *axis_scales, x.zero: *axis_zeros}
    layout: $layouts
    fill: edges
    variant: all
  - name: images
    suite: nightly
    op: [quantize, dequantize]
    shape: [$images, 1000003x3]
    layout: [dense, padded]
    fill: edges
    variant: all
