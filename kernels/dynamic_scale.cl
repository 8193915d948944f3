/* The scale and zero point of dynamic_quantize_linear, from the range of x: as its outputs, and as
 * the floats that quantize.cl takes. */
#include "kernels/common/divide.cl"

#define INPUTS(X) X(least, f32) X(most, f32)
#define OUTPUTS(X) X(scale, f32) X(zero, f32) X(y_scale, f32) X(y_zero_point, u8)
#include "kernels/engines/elementwise.cl"

APPLY
{
    const floats below = GREATER(-least, (floats)0), above = GREATER(most, (floats)0);
    const floats shrink = below + above == INFINITY ? (floats)0.5f : (floats)1;
    const floats step = divide(below * shrink + above * shrink, 255 * shrink);
    *y_scale = *scale =
        below + above == 0 ? (floats)1 : LESSER(GREATER(step, (floats)FLT_MIN), (floats)FLT_MAX);
    const ints steps = round_to_even(LESSER(divide(below, *scale), (floats)255));
    *zero = CONVERT(float, steps);
    *y_zero_point = CONVERT(uchar, steps);
}

/* lint: 4 */
