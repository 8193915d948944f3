/* The exponent is kept apart, so only the whole product can overflow or underflow. The significand
 * is 1 to 2 in magnitude, or zero, infinity or NaN. */
#include "kernels/common/divide.cl"

#define FIELDS(X) X(significand, float) X(exponent, long)
#include "kernels/engines/reduce.cl"

INLINE struct state neutral(const struct how *how)
{
    return (struct state){(floats)1, (longs)0};
}

INLINE struct state lift(const struct how *how, floats x, longs index)
{
    ints biased;
    const floats significand = split_float(x, &biased);
    return (struct state){significand, CONVERT(long, biased - 127)};
}

INLINE struct state merge(const struct how *how, struct state a, struct state b)
{
    const floats product = a.significand * b.significand;
    const ints carries = fabs(product) >= 2;
    return (struct state){carries ? product * 0.5f : product,
                          a.exponent + b.exponent + CONVERT(long, carries & 1)};
}

/* Every significand overflows at 2^128, and rounds to zero at 2^-151. */
INLINE floats finish(const struct how *how, struct state state)
{
    const ints exponent = CONVERT(int, clamp(state.exponent, (longs)-151, (longs)128));
    const ints some = exponent >> 1;
    return state.significand * power_of_two(some) * power_of_two(exponent - some);
}

/* lint: 8 -DT=bf16 -DTO=bf16 -DQUANTIZED=0 -DSTRIP=1 */
