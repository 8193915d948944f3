#include "kernels/common/divide.cl"

#define INPUTS(X) X(x, FROM)
#define PARAMETERS(X) X(scale, f32) X(zero, f32)
#define OUTPUTS(X) X(y, TO)
#define SCALARS(X) X(least, float) X(most, float)
#include "kernels/engines/elementwise.cl"

/* TO is the unsigned type as wide as y: the limits are arguments, and the low bits are the same. */
APPLY
{
    floats steps = divide(x, scale);
    steps = steps == steps ? steps : (floats)0;
    /* The limits are integers, so saturating before rounding changes nothing. */
    steps = GREATER(steps, least - zero);
    steps = LESSER(steps, most - zero);
    *y = CONVERT(VALUE(TO), AS(uint, round_to_even(steps) + round_to_even(zero)));
}
