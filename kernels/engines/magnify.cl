/* Scaling a row so that its squares neither overflow nor are lost. */
#include "kernels/common/types.cl"

/* The power of two that takes `top`, which is at least 2^-90, to 2^30. */
INLINE float magnifier(float top)
{
    return as_float((2 * 127 + 30 - (as_int(top) >> 23)) << 23);
}
