/* T is an integer type as wide as the elements, so that a NaN keeps its bits. */
#include "kernels/common/types.cl"

#define INPUTS(X) X(x, T)
#define OUTPUTS(X) X(y, T)

INLINE void apply(VALUES(T) x, VALUES(T) * y)
{
    *y = x;
}

#include "kernels/engines/elementwise.cl"
