/* The exponent is kept apart, so only the whole product can overflow or underflow. The significand
 * is 1 to 2 in magnitude, or zero, infinity or NaN. */
#define FIELDS(X) X(significand, float) X(exponent, long)
#include "kernels/engines/reduce.cl"

#define BIAS 127

INLINE struct state neutral(const struct how *how)
{
    return (struct state){(floats)1, (longs)0};
}

INLINE floats two_to(ints exponent)
{
    return AS(float, (exponent + BIAS) << 23);
}

/* A subnormal is first made normal, and a huge number small enough to have a normal reciprocal. */
INLINE struct state lift(const struct how *how, floats x, longs index)
{
    const ints first = fabs(x) < 1 ? (ints)-32 : (ints)32;
    const floats nearer = x * two_to(-first);
    const ints second = min((AS(int, fabs(nearer)) >> 23) - BIAS, (ints)(BIAS - 1));
    return (struct state){nearer * two_to(-second), CONVERT(long, first + second)};
}

INLINE struct state merge(const struct how *how, struct state a, struct state b)
{
    const floats product = a.significand * b.significand;
    const ints carries = fabs(product) >= 2;
    return (struct state){carries ? product * 0.5f : product,
                          a.exponent + b.exponent + CONVERT(long, carries & 1)};
}

INLINE floats finish(const struct how *how, struct state state)
{
    const ints exponent = CONVERT(int, clamp(state.exponent, (longs)-200, (longs)200));
    const ints some = exponent >> 1;
    return state.significand * two_to(some) * two_to(exponent - some);
}

/* lint: 8 -DT=bf16 -DTO=bf16 -DQUANTIZED=0 -DSTRIP=1 */
