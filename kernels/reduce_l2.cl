/* The squares are summed in units of the greatest term's power of two, so none overflows or is
 * lost. `exponent` is that power's, as an f32 holds it. */
#define FIELDS(X) X(sum, float) X(exponent, int)
#include "kernels/engines/reduce.cl"

INLINE floats power_of(ints exponent)
{
    return AS(float, exponent << 23);
}

INLINE struct state neutral(const struct how *how)
{
    return (struct state){(floats)0, (ints)0};
}

/* Both the power and its reciprocal must be normal. An infinity gets the greatest, so that no merge
 * multiplies it by 0. */
INLINE struct state lift(const struct how *how, floats x, longs index)
{
    const ints exponent = clamp(AS(int, fabs(x)) >> 23, (ints)1, (ints)253);
    const floats units = x * power_of(254 - exponent);
    return (struct state){units * units, exponent};
}

INLINE floats sum_in_units(struct state state, ints exponent)
{
    return state.sum * power_of(max(127 - 2 * (exponent - state.exponent), (ints)0));
}

INLINE struct state merge(const struct how *how, struct state a, struct state b)
{
    const ints exponent = max(a.exponent, b.exponent);
    return (struct state){sum_in_units(a, exponent) + sum_in_units(b, exponent), exponent};
}

INLINE floats finish(const struct how *how, struct state state)
{
    return sqrt(state.sum) * power_of(state.exponent);
}

/* lint: 4 -DT=f32 -DTO=f32 -DQUANTIZED=0 -DSTRIP=1 */
