# The unary operators and the activations on floats and quantized types: kernels/unary.cl.
#
# Each of the four groups below is one program for a type and a variant, but `gpu` has one for each
# operator. So `precommit` takes every operator in the float types, and few in the rest.
format: 1
include: sets.yaml
sets:
  algebraic: [abs, neg, sign, ceil, floor, round, sqrt, rsqrt, reciprocal, relu, leaky_relu, clip,
              hard_sigmoid, hard_swish, softsign, thresholded_relu]
  exponential: [exp, log, erf, elu, selu, celu, sigmoid, tanh, softplus, gelu, swish, mish]
  circular: [sin, cos, tan, asin, acos, atan]
  hyperbolic: [sinh, cosh, asinh, acosh, atanh]
  all: [$algebraic, $exponential, $circular, $hyperbolic]
  # Where exp(x), exp(2x) and their reciprocals overflow, underflow or stop mattering beside 1.
  far: "-3e38,-1e19,-10000,-200,-110,-104,-103.9,-100,-95,-90,-89.5,-89.4,-89,-88.8,-88.7,-88,\
    -87.4,-87.3,-80,-45,-44,-30,-20,-17,-16,-14,-13,-10,-9,-7,-5,-3,3,5,7,9,10,11,13,16,17,20,30,\
    44,45,80,87.3,87.4,88,88.7,88.8,89,89.4,89.5,90,95,100,103.9,104,110,200,10000,1e19,3e38"
op: $all
sweeps:
  - {name: first look, suite: smoke, shape: [5x37, 4x64], fill: [uniform, edges]}
  - {name: at 88 and beyond, suite: smoke, x.values: $far}
  - {name: prescribed results, suite: smoke, x.values: "0,-0,1,-1,inf,-inf,nan"}
  - name: quantized values
    suite: smoke
    op: relu
    dtype: qu8
    x.scale: 0.5
    x.zero: 10
    x.values: "0,10,13,255"
    zip:
      y.dtype: [~, qu8]
      y.scale: [~, 0.25]
      y.zero: [~, 3]
      y.expect: ["10,10,13,255", "3,3,9,255"]
  - name: a quantized NaN is the zero point, and an infinity saturates
    op: rsqrt
    dtype: qu8
    x.zero: 10
    x.values: "9,10,14"
    y.dtype: qu8
    y.scale: 0.125
    y.zero: 7
    y.expect: "7,255,11"

  - name: fills
    shape: [1, 3x1025, 16x256]
    fill: [uniform, wide, edges]
  - name: fills in scalars
    op: &not_only_built_ins [$algebraic, $exponential, $circular]
    shape: [1, 3x1025, 16x256]
    fill: [uniform, wide, edges]
    variant: portable
  - {name: at 88 and beyond in scalars, op: *not_only_built_ins, x.values: $far, variant: portable}
  - {name: every value of 16 bits, dtype: [f16, bf16], shape: 65536, fill: exhaustive}
  - {name: tails of 16 bits, dtype: [f16, bf16], shape: [1, 5x67], fill: [uniform, edges]}
  - name: every quantized byte
    op: [$algebraic, $exponential]
    zip: &bytes
      dtype: [qu8, qu8, qs8, qs8]
      x.scale: [0.05, 0.75, 0.03, 1]
      x.zero: [120, 131, -7, 0]
      y.dtype: [qu8, qu8, qs8, qs8]
      y.scale: [0.02, 0.5, 0.0078125, 0.3]
      y.zero: [100, 3, 0, -20]
    shape: [4x64, 259]
    fill: exhaustive
  - name: every quantized value of 16 bits
    op: $hyperbolic
    dtype: qu16
    x.scale: 0.0003
    x.zero: 30001
    y.dtype: qu16
    y.scale: 0.0001
    y.zero: 20000
    shape: 65536
    fill: exhaustive
  - name: quantized at the ends of f32
    op: [exp, softplus, neg, reciprocal]
    dtype: qs8
    y.dtype: qs8
    zip:
      x.scale: [0.75, 0.75, 0x1p-126, 3e36, 3e38]
      y.scale: [1e37, 0x1p-126, 0x1p-126, 3e36, 1]
    shape: 256
    fill: exhaustive
  - name: quantized per axis
    op: [leaky_relu, hard_swish]
    dtype: qu8
    y.dtype: qu8
    zip: &axes
      shape: [3x2x37, 3x2x37, 3x2x37, 3x2x37]
      x.axis: [0, -1, 0, ~]
      x.scale: [$scales_3, $scales_37, $scales_3, 0.1]
      x.zero: [$zeros_3, $zeros_37, $zeros_3, 99]
      y.axis: [0, 2, 2, 0]
      y.scale: [$scales_3, $scales_37, $scales_37, $scales_3]
      y.zero: [$zeros_3, $zeros_37, $zeros_37, $zeros_3]
    layout: [dense, padded, transposed]
  - name: bytes through a table
    op: hard_swish
    dtype: qs8
    y.dtype: qs8
    zip: {x.scale: [0.03, 1], x.zero: [-7, 0], y.scale: [0.0078125, 0.3], y.zero: [0, -20]}
    shape: [scalar, 5x37, 300x3, 3x1025, 40001]
    layout: [dense, padded, transposed]
    inplace: [~, x]
    variant: gpu
  - {name: a table in a window, op: neg, dtype: qs8, shape: 3x5x70, window: $windows, variant: gpu}

  # The engine does the same for every function.
  - name: tails
    op: leaky_relu
    shape: [$rows, $heights]
    layout: [dense, padded]
    variant: all
  - name: ranks
    op: leaky_relu
    shape: [$ranks, $empty, $primes]
    layout: $layouts
    variant: all
  - name: windows
    op: leaky_relu
    shape: 3x5x70
    layout: [dense, padded, transposed]
    window: $windows
    inplace: [~, x]
    variant: all
  - {name: layouts, shape: 2x3x4x19, layout: $layouts, inplace: [~, x]}
  - {name: no axes or no elements, shape: [scalar, 0x5]}
  - {name: mixed layouts, op: exp, shape: 5x3x40, x.layout: $layouts, y.layout: $layouts}
  - {name: valid regions, op: [exp, relu, is_nan], shape: 5x20, x.valid: "1:4,2:19"}
  - name: every value of 16 bits in the GPU's variant
    op: sin
    dtype: f16
    shape: 65536
    fill: exhaustive
    variant: gpu

  - {name: whole vectors, suite: nightly, op: leaky_relu, shape: 3x4096, tails: "off",
     variant: [cpu, gpu]}
  - name: every byte through a table
    suite: nightly
    op: hard_swish
    zip: *bytes
    shape: [scalar, 5x37, 300x3, 40001]
    layout: [dense, padded, transposed]
    inplace: [~, x]
    variant: gpu
  - name: many values
    suite: nightly
    shape: 64x4099
    fill: [uniform, wide, edges]
    variant: all
  - {name: far in every variant, suite: nightly, x.values: $far, variant: all}
  - name: every value of 16 bits in every variant
    suite: nightly
    dtype: [f16, bf16]
    shape: 65536
    layout: [dense, offset]
    fill: exhaustive
    variant: all
  - name: every quantized byte in every variant
    suite: nightly
    zip: *bytes
    shape: 3x1025
    fill: exhaustive
    variant: all
  - name: every quantized value of 16 bits in every variant
    suite: nightly
    zip:
      dtype: [qu16, qs16]
      x.scale: [0.0003, 0.004]
      x.zero: [30001, 5]
      y.dtype: [qu16, qs16]
      y.scale: [0.0001, 0.003]
      y.zero: [20000, -9]
    shape: 65536
    fill: exhaustive
    variant: all
  - name: every quantized type per axis
    suite: nightly
    op: [leaky_relu, hard_swish]
    zip: [{dtype: $quantized, y.dtype: $quantized}, *axes]
    layout: $layouts
    inplace: [~, x]
    variant: all
  - name: images
    suite: nightly
    op: [relu, gelu]
    dtype: [f32, f16]
    shape: [1083x1921, 1000003x3]
    layout: [dense, padded]
    variant: all
