/* Functions of one real number. A program has those from FIRST_FUNCTION to LAST_FUNCTION.
 * datasets/tolerances/ counts the errors of each formula. */
#ifndef KERNELS_UNARY_EVALUATE_CL
#define KERNELS_UNARY_EVALUATE_CL

#include "kernels/common/access.cl"
#include "kernels/common/quantized.cl"
#include "kernels/unary/functions.h"

#if QUICK
#include "kernels/unary/quick.cl"
#define MATH(name) quick_##name
#else
#define MATH(name) name

INLINE floats ratio(floats top, floats bottom)
{
    return top / bottom;
}
#endif

#if QUICK || NVIDIA || WIDTH == 1 || defined(NO_WORKAROUNDS)
#define PERIODIC MATH
#else
/* PoCL gets the small elements of a vector wrong if another is 2^23 or more
 * (docs/reproducers/mixed_sine.c). A GPU takes them one by one in any case. */
#define PERIODIC(name) separate_##name
#define SEPARATE(name) \
    INLINE floats separate_##name(floats x) \
    { \
        if (!ALIGNED && all(fabs(x) < 0x1p23f)) \
            return name(x); \
        ELEMENTS(float) each = {x}; \
        FOR_EACH_ELEMENT(i, WIDTH, WIDTH) \
            each.at[i] = name(each.at[i]); \
        return each.all; \
    }
SEPARATE(sin)
SEPARATE(cos)
SEPARATE(tan)
#endif

#if ALIGNED || WIDTH == 1
#define WHOLE(name) name
#else
/* PoCL's own take far longer than the memory. From 2^23 on every float is whole, so adding that
 * rounds a smaller one. */
#define WHOLE(name) added_##name

INLINE floats added_rint(floats x)
{
    return fabs(x) < 0x1p23f ? copysign(fabs(x) + 0x1p23f - 0x1p23f, x) : x;
}

INLINE floats added_floor(floats x)
{
    const floats nearest = added_rint(x);
    return nearest > x ? nearest - 1 : nearest;
}

#define added_ceil(x) (-added_floor(-(x)))
#endif

INLINE floats full_tanh(floats x)
{
#if QUICK || NVIDIA || defined(NO_WORKAROUNDS)
    return MATH(tanh)(x);
#else
    /* PoCL's stops one step short of 1, even at infinity. The true value rounds to 1 from 9.02. */
    return fabs(x) > 10 ? copysign((floats)1, x) : tanh(x);
#endif
}

/* Unlike clamp, it passes NaN on, and `most` may be below `least`. */
INLINE floats clip(floats x, float least, float most)
{
    const floats raised = x < least ? (floats)least : x;
    return raised > most ? (floats)most : raised;
}

/* The built-in takes NaN to 0. A device that flushes would pass a subnormal x as it is. */
INLINE floats signum(floats x)
{
    return x > 0 ? (floats)1 : x < 0 ? (floats)-1 : x - x;
}

/* exp(-x) would overflow while the result is still above 0. */
INLINE floats sigmoid(floats x)
{
    const floats small = exp(-fabs(x));
    return MATH(ratio)(x < 0 ? small : (floats)1, 1 + small);
}

/* The share of a normal distribution that lies below x. 1 + erf would cancel, and erfc takes three
 * times as long. The tail past |x| is exp(-x^2 / 2) times a minimax polynomial in t. */
INLINE floats normal_below(floats x)
{
    const floats t = MATH(ratio)((floats)1, 1 + 0.3125f * fabs(x));
    const floats high = 0.0040093646f + t * (0.13138139f + t * (-0.13075867f + t * 0.03415501f));
    const floats low = 0.12466618f + t * (0.11112212f + t * (0.10074671f + t * high));
    const floats tail = t * (0.12467798f + t * low) * exp2(x * x * (M_LOG2E_F / -2));
    return x < 0 ? tail : 1 - tail;
}

/* It is (s^2 - 1) / (s^2 + 1) for s = 1 + exp(x), and rounds to 1 from x = 10 on. */
INLINE floats tanh_of_softplus(floats x)
{
    const floats power = exp(LESSER(x, (floats)10)), top = power * (power + 2);
    return MATH(ratio)(top, top + 2);
}

/* The tests of constants keep the others out of the build, and their built-ins with them. */
#define TRY(NAME, expression) \
    if (FUNCTION_##NAME == LAST_FUNCTION || \
        (FUNCTION_##NAME >= FIRST_FUNCTION && function == FUNCTION_##NAME)) \
        y = expression; \
    else
#define TRY_GROUP(group) group(TRY)

INLINE floats evaluate(int function, floats x, float a, float b)
{
    floats y;
    FUNCTION_GROUPS(TRY_GROUP)
        y = x;
    return y;
}

/* Adding 0 makes sure that the dequantized product is rounded. A compiler could otherwise fuse it
 * with a function's first step, such as x - 1. It reads the other arguments by their names. */
#define EVALUATE_QUANTIZED(q) evaluate(function, DEQUANTIZE(q, x_scale, x_zero) + 0, a, b)

#endif
