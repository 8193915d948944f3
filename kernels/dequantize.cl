#include "kernels/common/types.cl"

#define INPUTS(X) X(x, FROM)
#define PARAMETERS(X) X(scale, f32) X(zero, f32)
#define OUTPUTS(X) X(y, TO)

/* The difference of two 16-bit integers is exact in f32. */
INLINE void apply(VALUES(FROM) x, floats scale, floats zero, floats *y)
{
    *y = (CONVERT(float, x) - zero) * scale;
}

#include "kernels/engines/elementwise.cl"
