/* TO is the unsigned type as wide as y: the limits are arguments, and the low bits are the same. */
#include "kernels/common/steps.cl"

#define INPUTS(X) X(x, FROM)
#define PARAMETERS(X) X(x_scale, f32) X(x_zero, f32) X(y_scale, f32) X(y_zero, f32)
#define OUTPUTS(X) X(y, TO)
#define SCALARS(X) X(least, float) X(most, float)
#include "kernels/engines/elementwise.cl"

APPLY
{
    *y = NARROW(TO, nearest_step(REAL_OF(FROM, x, x_scale, x_zero), y_scale, y_zero, least, most));
}

/* lint: 16 -DFROM=s8 -DTO=u8 */
