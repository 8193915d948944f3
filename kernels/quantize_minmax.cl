#include "kernels/common/divide.cl"

#define INPUTS(X) X(x, f32)
#define PARAMETERS(X) X(least, f32) X(most, f32)
#define OUTPUTS(X) X(y, u8)
#include "kernels/engines/elementwise.cl"

APPLY
{
    const ints flat = least == most;
    least = flat ? (floats)0 : least;
    most = flat ? (floats)1 : most;
    const floats shrink = fabs(most - least) == INFINITY ? (floats)0.5f : (floats)1;
    least *= shrink;
    floats bin = divide(x * shrink - least, most * shrink - least) * 256;
    bin = GREATER(bin, (floats)0);
    *y = CONVERT(uchar, CONVERT(int, LESSER(bin, (floats)255)));
}

/* lint: 4 */
