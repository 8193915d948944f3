/* Dilation; or with `flip` as 255, erosion, which is the dilation of the negative. */
#define TO u8
#define OUTPUTS 1
#define KEPT 1
#define SCALARS(X) X(flip)
#include "kernels/engines/neighbourhood.cl"

ACROSS
{
    kept[0] = lighter(lighter(left ^ EACH(flip), middle ^ EACH(flip)), right ^ EACH(flip));
}

DOWN
{
    results[0] = lighter(lighter(above[0], level[0]), below[0]) ^ EACH(flip);
}

/* lint: 16 -DBAND=4 */
