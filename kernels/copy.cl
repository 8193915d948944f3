/* T is an integer type as wide as the elements, so that a NaN keeps its bits. */
#define INPUTS(X) X(x, T)
#define OUTPUTS(X) X(y, T)
#include "kernels/engines/elementwise.cl"

APPLY
{
    *y = x;
}

/* lint: 4 -DT=u32 */
