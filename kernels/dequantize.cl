#define INPUTS(X) X(x, FROM)
#define PARAMETERS(X) X(scale, f32) X(zero, f32)
#define OUTPUTS(X) X(y, TO)
#include "kernels/engines/elementwise.cl"

APPLY
{
    *y = difference(CONVERT(int, x), zero) * scale;
}

/* lint: 8 -DFROM=s8 -DTO=bf16 */
