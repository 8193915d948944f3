# requantize and dynamic_quantize_linear. Outside nightly each sweep names a few types and variants,
# as each is a build.
format: 1
op: requantize
include: sets.yaml
sweeps:
  # 20 stands for 5, which is 20 steps of 0.25.
  - {name: defining values, suite: smoke, dtype: qu8, x.values: "20,10,0,255", x.scale: 0.5,
     x.zero: 10, y.dtype: qs8, y.scale: 0.25, y.zero: -110, y.expect: "-90,-110,-128,127"}
  - {name: first look, suite: smoke, dtype: qu8, x.scale: 0.1, x.zero: 99, y.dtype: [qu8, qs8],
     y.scale: 0.07, y.zero: 3, shape: [scalar, 1000, 5x7x33, 0], layout: [dense, padded]}
  - {name: y is quantized like x, dtype: qu8, x.values: "0,7,255", x.scale: 0.1, x.zero: 99,
     y.expect: "0,7,255"}
  - name: every value
    zip:
      - dtype: [qu8, qs8, qs8, qs16, qs16]
        y.dtype: [qs8, qu8, qs8, qu16, qs16]
        shape: [256, 256, 256, 65536, 65536]
        variant: [cpu, gpu, gpu, portable, portable]
      - x.scale: [0.1, 0.5, 3, 0x1p-126, 1e33, 2e36]
        y.scale: [0.07, 1, 1000, 2e-38, 3e34, 1e38]
    x.zero: 101
    y.zero: 7
    fill: exhaustive
  - name: per axis
    dtype: qu8
    shape: 3x2x37
    zip:
      - {x.axis: [~, 0, 2], x.scale: [0.5, $scales_3, $scales_37], x.zero: [9, $zeros_3, $zeros_37]}
      - {y.axis: [~, 0, -1], y.scale: [0.7, $scales_3, $scales_37],
         y.zero: [9, $zeros_3, $zeros_37]}
    variant: cpu
  - {name: shapes, dtype: qu8, y.scale: 1.3, shape: [$ranks, $empty, 3, 67, 5x64], layout: $layouts}
  - {name: windows, dtype: qu8, y.scale: 1.3, shape: 3x5x70, window: $windows, inplace: [~, x]}
  - {name: refused, suite: smoke, refuse: invalid, shape: 2x3,
     zip: {dtype: [f32, u8, qu8, qu8, qu8], y.dtype: [qu8, qu8, f32, u8, qu8],
           y.scale: [~, ~, ~, ~, 0]}}
  - name: every pair of types
    suite: nightly
    zip:
      - {y.dtype: $zero_types, y.zero: $zeros}
      - {x.scale: [0.1, 0.5, 0.003], y.scale: [0.07, 1, 0.7]}
    x.zero: 101
    shape: 65536
    fill: exhaustive
    dtype: $quantized
    variant: all
  - {name: every type per axis, suite: nightly, shape: 3x2x37, x.axis: 0, x.scale: $scales_3,
     y.axis: 2, y.scale: $scales_37, y.zero: $zeros_37, layout: [dense, padded], dtype: $quantized,
     variant: all}

  # The width 510 gives a scale of 2, and 5 and 7 are ties.
  - name: the range takes in zero
    suite: smoke
    op: dynamic_quantize_linear
    zip:
      x.values: ["-10,500,5,7,nan", "510,100", "-510,-100", "0,-0,nan"]
      y.expect: ["0,255,7,9,5", "255,50", "0,205", "0,0,0"]
      y_scale.expect: ["2", "2", "2", "1"]
      y_zero_point.expect: ["5", "0", "255", "0"]
  - {name: first look at ranges, suite: smoke, op: dynamic_quantize_linear,
     shape: [scalar, 1000, 5x7x33], layout: [dense, padded]}
  - name: the scale is normal and finite
    op: dynamic_quantize_linear
    needs: strict
    zip:
      x.values: ["0x1p-124,0", "-0x1.fep127,0x1.fep127,0", "-inf,1", "inf,-1"]
      y.expect: ["4,0", "0,255,128", "0,255", "255,0"]
      y_scale.expect: ["0x1p-126", "0x1p121", "3.4028235e38", "3.4028235e38"]
      y_zero_point.expect: ["0", "128", "255", "0"]
    variant: [cpu, gpu]
  - name: ranges
    op: dynamic_quantize_linear
    shape: [1, 3, 67, 5x64, 4099, 2x3x2x5x19, 70001]
    fill: [uniform, wide, offset, constant, sparse, edges]
    variant: [cpu, gpu]
  - {name: many scales, op: dynamic_quantize_linear, shape: 2x3, fill: [uniform, wide], seed: 1..32}
  - {name: ranges in every layout, op: dynamic_quantize_linear, shape: $ranks, layout: $layouts,
     variant: [cpu, gpu]}
  - {name: a window has the range of all, op: dynamic_quantize_linear, shape: 3x5x70,
     window: ["1:2,1:4,3:68", "0:3,0:5,69:70"], x.valid: [~, "0:2,1:5,2:70"]}
  - name: refused ranges
    suite: smoke
    op: dynamic_quantize_linear
    refuse: invalid
    zip:
      shape: [0x3, 3, 3, 3, 3, 3]
      dtype: [~, f16, ~, ~, ~, ~]
      y.dtype: [~, ~, qu8, ~, ~, ~]
      y_scale.dtype: [~, ~, ~, f16, ~, ~]
      y_zero_point.shape: [~, ~, ~, ~, 2, ~]
      y_scale: [~, ~, ~, ~, ~, none]
  - {name: ranges in each variant, suite: nightly, op: dynamic_quantize_linear,
     shape: [$widths, $primes], layout: [dense, padded], fill: [uniform, wide, sparse],
     variant: all}
  - {name: long ranges, suite: nightly, op: dynamic_quantize_linear, shape: [1083x1921, 1000003x3],
     fill: [uniform, sparse], variant: all}
