# A dense case of over 2^16 elements for the operators whose own datasets stop short of that. Users' kernels and
# functions borrow it, and may have a limit of their own.
format: 1
sweeps:
  - name: past 2^16 elements
    op: [abs, acos, acosh, add, and, asin, asinh, atan, atanh, bit_shift, bitwise_and, bitwise_or, bitwise_xor, ceil, celu,
         clip, cos, cosh, dynamic_quantize_linear, elu, erf, exp, floor, gelu, hard_sigmoid, hard_swish, is_inf, is_nan, log,
         max, min, mish, mul, neg, not, or, p_relu, reciprocal, relu, round, rsqrt, selu, sigmoid, sign, sin, sinh, softplus,
         softsign, sqrt, squared_difference, sub, swish, tan, tanh, thresholded_relu, where, xor, dilate, sobel]
    shape: 3x23339
