#include "kernels/common/divide.cl"

#define INPUTS(X) X(x, FROM)
#define PARAMETERS(X) X(scale, f32) X(zero, f32)
#define OUTPUTS(X) X(y, TO)
#define SCALARS(X) X(least, float) X(most, float)
#include "kernels/engines/elementwise.cl"

/* Each form gives x / scale, correctly rounded wherever that decides the nearest integer, and kept
 * from `least` to `most`. Those are integers, so saturating before rounding changes nothing. */
#if ALIGNED && UNIFORM && EXACT_DIVISION

/* A GPU divides slowly. With a correctly rounded reciprocal, one fused correction gives the same
 * quotient (Markstein), so long as nothing underflows or overflows: the divisor is brought near 1,
 * and x within the limits, first. */
INLINE floats steps_of(floats x, floats scale, floats least, floats most)
{
    const floats shrink = AS(float, max(0x7f000000 - (AS(int, scale) & 0x7f800000), 0x00800000));
    const floats divisor = scale * shrink, reciprocal = 1 / divisor;
    const floats dividend = LESSER(GREATER(x * shrink, least * divisor), most * divisor);
    const floats estimate = dividend * reciprocal;
    return fma(fma(-estimate, divisor, dividend), reciprocal, estimate);
}

#else

INLINE floats steps_of(floats x, floats scale, floats least, floats most)
{
    return LESSER(GREATER(divide(x, scale), least), most);
}

#endif

/* TO is the unsigned type as wide as y: the limits are arguments, and the low bits are the same. */
APPLY
{
#ifdef NO_WORKAROUNDS
    const ints steps = clamp(GLUE(VECTOR(convert_int), _sat_rte)(divide(x, scale)),
                             CONVERT(int, least - zero), CONVERT(int, most - zero));
#else
    /* Rusticl and Oclgrind do not convert NaN to 0 (docs/reproducers/nan_to_int.c). */
    const ints steps =
        round_to_even(steps_of(x == x ? x : (floats)0, scale, least - zero, most - zero));
#endif
    *y = CONVERT(VALUE(TO), AS(uint, steps + round_to_even(zero)));
}

/* lint: 4 -DFROM=f32 -DTO=u8 */
