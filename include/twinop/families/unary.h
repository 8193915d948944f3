/* The unary operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_UNARY_H
#define TWINOP_FAMILIES_UNARY_H

#include <twinop/families/binary.h>

/* clang-format off */
#define TW_UNARY_OPERATORS(X) \
    X(ABS, abs, unary, abs, NUMBER, "y = |x|") \
    X(NEG, neg, unary, neg, NUMBER, "y = -x") \
    X(SIGN, sign, unary, unary, NUMBER, "y = -1, 0 or 1, as x is below, at or above 0") \
    X(CEIL, ceil, unary, unary, REAL, "y = the least whole number that is not below x") \
    X(FLOOR, floor, unary, unary, REAL, "y = the greatest whole number that is not above x") \
    X(ROUND, round, unary, unary, REAL, "y = round_half_even(x)") \
    X(SQRT, sqrt, unary, unary, REAL, "y = sqrt(x)") \
    X(RSQRT, rsqrt, unary, unary, REAL, "y = 1 / sqrt(x)") \
    X(RECIPROCAL, reciprocal, unary, unary, REAL, "y = 1 / x") \
    X(EXP, exp, unary, unary, REAL, "y = exp(x)") \
    X(LOG, log, unary, unary, REAL, "y = log(x), to the base e") \
    X(SIN, sin, unary, unary, REAL, "y = sin(x)") \
    X(COS, cos, unary, unary, REAL, "y = cos(x)") \
    X(TAN, tan, unary, unary, REAL, "y = tan(x)") \
    X(ASIN, asin, unary, unary, REAL, "y = asin(x)") \
    X(ACOS, acos, unary, unary, REAL, "y = acos(x)") \
    X(ATAN, atan, unary, unary, REAL, "y = atan(x)") \
    X(SINH, sinh, unary, unary, REAL, "y = sinh(x)") \
    X(COSH, cosh, unary, unary, REAL, "y = cosh(x)") \
    X(ASINH, asinh, unary, unary, REAL, "y = asinh(x)") \
    X(ACOSH, acosh, unary, unary, REAL, "y = acosh(x)") \
    X(ATANH, atanh, unary, unary, REAL, "y = atanh(x)") \
    X(ERF, erf, unary, unary, REAL, "y = erf(x)") \
    X(NOT, not, unary, predicate, NEGATABLE, "y = x == 0") \
    X(IS_NAN, is_nan, unary, predicate, FLOAT, "y = x is NaN") \
    X(IS_INF, is_inf, unary, is_inf, FLOAT, \
      "y = (detect_negative and x == -inf) or (detect_positive and x == inf)")
/* clang-format on */

typedef struct tw_neg_attrs {
    tw_overflow overflow; /* of a plain integer; it wraps by default */
} tw_neg_attrs, tw_abs_attrs;

typedef struct tw_is_inf_attrs {
    int64_t detect_negative, detect_positive; /* 0 or 1; default 1 */
} tw_is_inf_attrs;

/* Their members of tw_op. */
#define TW_UNARY_ATTRIBUTES \
    tw_abs_attrs abs;       \
    tw_neg_attrs neg;       \
    tw_is_inf_attrs is_inf;

#endif
