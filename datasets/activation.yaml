# What is particular to each activation. unary_real.yaml and unary_integer.yaml have the sweeps that
# they share with the unary operators.
format: 1
include: sets.yaml
sets:
  hard_fills: [uniform, wide, edges]
sweeps:
  # The finite results are mpmath's, from ONNX's formulas at 120 digits.
  - {op: relu, suite: smoke, x.values: "-2,0,3,-inf,inf,nan", y.expect: "0,0,3,0,inf,nan"}
  - {op: leaky_relu, suite: smoke, x.values: "-2,0,3,-inf,nan", y.expect: "-0.02,0,3,-inf,nan"}
  - {op: clip, suite: smoke, min: -1, max: 6, x.values: "-2,0.5,7,-inf,nan",
     y.expect: "-1,0.5,6,-1,nan"}
  - {op: clip, suite: smoke, min: 2, max: 1, x.values: "-2,1.5,7", y.expect: "1,1,1"}
  - {op: clip, suite: smoke, x.values: "-3e38,7,-inf,inf", y.expect: "-3e+38,7,-inf,inf"}
  - {op: elu, suite: smoke, alpha: 2, x.values: "-1,-1e-20,-89,89,-inf,nan",
     y.expect: "-1.2642411,-2e-20,-2,89,-2,nan"}
  - {op: selu, suite: smoke, x.values: "-1,-1e-20,-89,1,89",
     y.expect: "-1.1113307,-1.7580994e-20,-1.7580993,1.050701,93.51239"}
  - {op: celu, suite: smoke, alpha: 2, x.values: "-1,-1e-20,-200,200,-inf",
     y.expect: "-0.78693867,-1e-20,-2,200,-2"}
  - {op: celu, suite: smoke, alpha: -2, x.values: "-1,1", y.expect: "-1.2974426,1"}
  - {op: sigmoid, suite: smoke, x.values: "0,1,-20,-88,-100,89,-inf,inf,nan",
     y.expect: "0.5,0.7310586,2.0611537e-09,6.054601e-39,3.8e-44,1,0,1,nan"}
  - {op: hard_sigmoid, suite: smoke, x.values: "-3,-1,0,2,3,-inf,inf,nan",
     y.expect: "0,0.3,0.5,0.9,1,0,1,nan"}
  - {op: hard_swish, suite: smoke, x.values: "-4,-2.9999998,-1,1,3e38,inf,-inf",
     y.expect: "0,-1.1920928e-07,-0.33333334,0.6666667,3e+38,inf,nan"}
  - {op: tanh, suite: smoke, x.values: "0.5,1e-20,-5,45,-89,inf,nan",
     y.expect: "0.46211717,1e-20,-0.9999092,1,-1,1,nan"}
  - {op: softplus, suite: smoke, x.values: "0,1,-20,-88,89,3e38,-inf,inf,nan",
     y.expect: "0.6931472,1.3132616,2.0611537e-09,6.054601e-39,89,3e+38,0,inf,nan"}
  - {op: softsign, suite: smoke, x.values: "-1,3,1e-20,-3e38,inf",
     y.expect: "-0.5,0.75,1e-20,-1,nan"}
  - {op: gelu, suite: smoke, x.values: "1,-1,-5,-13,-89,3e38,inf,-inf",
     y.expect: "0.8413448,-0.15865526,-1.4332578e-06,-7.952314e-38,0,3e+38,inf,nan"}
  - {op: gelu, suite: smoke, approximate: tanh, x.values: "1,-1,-5,-10,-89,3e38",
     y.expect: "0.841192,-0.15880801,-2.2917962e-07,-1.2040924e-37,0,3e+38"}
  - {op: swish, suite: smoke, x.values: "1,-1,-20,-89,89,inf,-inf",
     y.expect: "0.7310586,-0.26894143,-4.122307e-08,-1.9823535e-37,89,inf,nan"}
  - {op: swish, suite: smoke, alpha: 1.702, x.values: "1,-3", y.expect: "0.84579575,-0.018071309"}
  - {op: mish, suite: smoke, x.values: "1,-1,-20,-89,45,89,inf,-inf",
     y.expect: "0.8650984,-0.30340147,-4.122307e-08,-1.9823535e-37,45,89,inf,nan"}
  - {op: thresholded_relu, suite: smoke, x.values: "-2,1,1.0000001,inf,nan",
     y.expect: "0,0,1.0000001,inf,0"}

  - name: slopes, scales and thresholds
    op: &with_alpha [leaky_relu, elu, selu, celu, hard_sigmoid, swish, thresholded_relu]
    alpha: &alphas [0.1, 0.5, 1.702, 3, -2, 1e-20, 1e20]
    dtype: [f32, f16]
    shape: 4x320
    fill: $hard_fills
  - name: alpha of 0
    op: [leaky_relu, elu, selu, hard_sigmoid, swish, thresholded_relu]
    alpha: 0
    shape: 4x320
    fill: edges
  - {op: selu, alpha: [2, 1e-20], gamma: [3, -0.7, 0, 1e20], shape: 4x320, fill: $hard_fills}
  - {op: hard_sigmoid, alpha: [0.16666667, -0.5], beta: [0, 0.6, -1],
     shape: 4x320, fill: $hard_fills}
  - name: limits
    op: clip
    zip: &limits
      min: [0, -1, 0.1, ~, -0.3, 2, 1, -1e300, 1e-40, -70000]
      max: [6, 1, 0.7, 1.1, ~, 1, 1, 1e300, ~, 70000]
    dtype: [f32, f16]
    shape: [3, 5x67, 4x320]
    fill: $hard_fills
  - name: limits in steps
    op: clip
    dtype: qs8
    x.scale: 0.5
    x.zero: 3
    x.values: "-128,0,3,8,127"
    zip:
      min: [-1.1, -1.4, -1e30, 2]
      max: [2.2, 2.3, 100, 1]
      y.expect: ["1,1,3,7,7", "0,0,3,8,8", "-128,0,3,8,127", "5,5,5,5,5"]
  # The first two are clipped as integers. Each of the others misses one condition for that.
  - name: limits of quantized bytes
    op: clip
    zip:
      - *limits
      - x.scale: [0.05, 0x1p-126, 0.05, 0.05, 3e37]
        y.scale: [0.05, 0x1p-126, 0.04, 0.05, 3e37]
        y.zero: [9, 9, 9, 8, 9]
      - {dtype: [qu8, qs8], y.dtype: [qu8, qs8]}
    x.zero: 9
    shape: 259
    fill: exhaustive
  - name: a limit of steps per axis
    op: relu
    dtype: qu8
    y.dtype: qu8
    shape: 3x37x3
    zip:
      x.axis: [2, 2, ~]
      x.scale: [$scales_3, $scales_3, ~]
      x.zero: [$zeros_3, $zeros_3, ~]
      y.axis: [2, ~, 2]
      y.scale: [$scales_3, ~, $scales_3]
      y.zero: [$zeros_3, ~, $zeros_3]
  - name: the tanh form of gelu
    op: gelu
    approximate: tanh
    shape: [3, 5x67, 4x1024]
    fill: $hard_fills
  - name: the tanh form of gelu at every value of 16 bits
    op: gelu
    approximate: tanh
    dtype: [f16, bf16]
    shape: 65536
    fill: exhaustive
  - name: the tanh form of gelu in every type
    suite: nightly
    op: gelu
    approximate: tanh
    zip:
      dtype: [$floats, qs8, qs16]
      x.scale: [~, ~, ~, 0.05, 0.0003]
      y.scale: [~, ~, ~, 0.02, 0.0001]
      fill: [wide, exhaustive, exhaustive, exhaustive, exhaustive]
    shape: 65536
    variant: all
  - name: attributes at every value of 16 bits
    suite: nightly
    op: *with_alpha
    alpha: *alphas
    dtype: [f16, bf16]
    shape: 65536
    fill: exhaustive
    variant: all
  - {op: clip, suite: nightly, zip: *limits, dtype: $floats,
     shape: 8x1025, fill: edges, variant: all}
  - {op: clip, suite: nightly, zip: *limits, dtype: $quantized, x.scale: [0.0003, 0.05, 5e33, 6e33],
     x.zero: 9, shape: 65536, fill: exhaustive, variant: all}

  - name: refused attributes
    suite: smoke
    op: *with_alpha
    refuse: invalid
    shape: 3
    alpha: [nan, inf, 1e-40]
  - {op: celu, refuse: invalid, shape: 3, alpha: 0}
  - {op: selu, refuse: invalid, shape: 3, gamma: -inf}
  - {op: hard_sigmoid, refuse: invalid, shape: 3, beta: nan}
  - name: refused limits
    op: clip
    refuse: invalid
    shape: 3
    zip: {dtype: [f32, f32, s32, u8], min: [nan, 0, 0.5, 0], max: [1, nan, 2, 2.5]}
  - {op: [sigmoid, leaky_relu, gelu], refuse: invalid, shape: 3, dtype: [s32, bool]}
  - {op: relu, refuse: invalid, shape: 3, dtype: qu8,
     zip: {y.dtype: [qs8, f32, qu8], y.scale: [1, ~, 0]}}
