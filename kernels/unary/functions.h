/* The functions of evaluate.cl, as X(NAME, expression of x and the arguments a and b). The
 * host compiles this file too, for their numbers.
 *
 * A build takes a CPU's driver seconds, and choosing a function at each vector costs it little, so
 * there one program has a whole group. The planner says where it has only one function. */
#ifndef KERNELS_UNARY_FUNCTIONS_H
#define KERNELS_UNARY_FUNCTIONS_H

/* clang-format off */
#define ALGEBRAIC(X) \
    X(CLIP, clip(x, a, b)) \
    X(ABS, fabs(x)) \
    X(NEG, -x) \
    X(SIGN, signum(x)) \
    X(CEIL, WHOLE(ceil)(x)) \
    X(FLOOR, WHOLE(floor)(x)) \
    X(ROUND, WHOLE(rint)(x)) \
    X(SQRT, sqrt(x)) \
    X(RSQRT, rsqrt(x)) \
    X(RECIPROCAL, 1 / x) \
    X(LEAKY_RELU, x < 0 ? a * x : x) \
    X(THRESHOLDED_RELU, x > a ? x : (floats)0) \
    X(HARD_SIGMOID, clip(a * x + b, 0, 1)) \
    X(HARD_SWISH, x * clip((x + 3) * (1.0f / 6), 0, 1)) \
    X(SOFTSIGN, x / (1 + fabs(x)))

#define EXPONENTIAL(X) \
    X(EXP, exp(x)) \
    X(LOG, MATH(log)(x)) \
    X(ERF, MATH(erf)(x)) \
    X(TANH, full_tanh(x)) \
    X(SELU, b * (x < 0 ? a * MATH(expm1)(x) : x)) \
    X(CELU, x < 0 ? a * MATH(expm1)(x / a) : x) \
    X(SIGMOID, sigmoid(x)) \
    X(SWISH, x * sigmoid(a * x)) \
    X(GELU, x * normal_below(x)) \
    X(GELU_TANH, x * sigmoid(x * (1.5957692f + 0.071354814f * (x * x)))) \
    X(SOFTPLUS, GREATER(x, (floats)0) + MATH(log1p)(exp(-fabs(x)))) \
    X(MISH, x * tanh_of_softplus(x))

#define CIRCULAR(X) \
    X(SIN, PERIODIC(sin)(x)) \
    X(COS, PERIODIC(cos)(x)) \
    X(TAN, PERIODIC(tan)(x)) \
    X(ASIN, asin(x)) \
    X(ACOS, acos(x)) \
    X(ATAN, MATH(atan)(x))

#define HYPERBOLIC(X) \
    X(SINH, MATH(sinh)(x)) \
    X(COSH, cosh(x)) \
    X(ASINH, MATH(asinh)(x)) \
    X(ACOSH, MATH(acosh)(x)) \
    X(ATANH, MATH(atanh)(x))
/* clang-format on */

#define FUNCTION_GROUPS(G) G(ALGEBRAIC) G(EXPONENTIAL) G(CIRCULAR) G(HYPERBOLIC)

#define FUNCTION_NUMBER(NAME, expression) FUNCTION_##NAME,
#define GROUP_NUMBERS(group) group(FUNCTION_NUMBER)
enum { FUNCTION_GROUPS(GROUP_NUMBERS) };

#endif
