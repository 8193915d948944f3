/* The exponent is kept apart, so only the whole product can overflow or underflow. The significand
 * is 1/2 to 1 in magnitude, or zero, infinity or NaN. */
#define FIELDS(X) X(significand, float) X(exponent, long)
#include "kernels/engines/reduce.cl"

INLINE struct state neutral(const struct how *how)
{
    return (struct state){(floats)1, (longs)0};
}

INLINE struct state lift(const struct how *how, floats x, longs index)
{
    ints exponent;
    const floats significand = frexp(x, &exponent);
    return (struct state){significand, CONVERT(long, exponent)};
}

INLINE struct state merge(const struct how *how, struct state a, struct state b)
{
    const floats product = a.significand * b.significand;
    const ints borrows = fabs(product) < 0.5f;
    return (struct state){borrows ? product * 2 : product,
                          a.exponent + b.exponent + CONVERT(long, MASK(borrows))};
}

INLINE floats finish(const struct how *how, struct state state)
{
    return ldexp(state.significand, CONVERT(int, GLUE(VECTOR(convert_short), _sat)(state.exponent)));
}

/* lint: 8 -DT=bf16 -DTO=bf16 -DQUANTIZED=0 -DSTRIP=1 */
