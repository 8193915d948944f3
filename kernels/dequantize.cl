#define INPUTS(X) X(x, FROM)
#define PARAMETERS(X) X(scale, f32) X(zero, f32)
#define OUTPUTS(X) X(y, TO)
#include "kernels/engines/elementwise.cl"

/* The difference of two 16-bit integers is exact in f32. */
APPLY
{
    *y = (CONVERT(float, x) - zero) * scale;
}
