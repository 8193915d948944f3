#define INPUTS(X) X(x, T)
#define OUTPUTS(X) X(y, u8)
#define SCALARS(X) X(lower, int) X(upper, int) X(inside, int) X(outside, int)
#include "kernels/engines/elementwise.cl"

#define ALL(value) ((VALUES(T))(VALUE(T))(value))

APPLY
{
    const VALUES(T) unless_below = x < ALL(lower) ? ALL(outside) : ALL(inside);
    *y = CONVERT(uchar, x > ALL(upper) ? ALL(outside) : unless_below);
}

/* lint: 16 -DT=u8 */
/* lint: 8 -DT=s16 */
