# All 2^32 values of f32 through each operator of one input, in chunks that the workers share.
# No suite includes it, and a chunk where the function is nearly flat is weak: see docs/accuracy.md.
format: 1
sweeps:
  - op: [abs, neg, sign, ceil, floor, round, sqrt, rsqrt, reciprocal, exp, log, sin, cos, tan, asin,
         acos, atan, sinh, cosh, asinh, acosh, atanh, erf, is_nan, is_inf,
         relu, leaky_relu, clip, elu, selu, celu, sigmoid, hard_sigmoid, hard_swish, tanh, softplus,
         softsign, gelu, swish, mish, thresholded_relu]
    shape: 1048576
    fill: exhaustive
    seed: 0..4095
  - {op: gelu, approximate: tanh, shape: 1048576, fill: exhaustive, seed: 0..4095}
