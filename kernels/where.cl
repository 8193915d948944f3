/* T is an integer type as wide as the elements, so that a NaN keeps its bits. */
#define INPUTS(X) X(condition, u8) X(a, T) X(b, T)
#define OUTPUTS(X) X(y, T)
#include "kernels/engines/elementwise.cl"

APPLY
{
#if ALIGNED && WIDTH == 16
    /* Four bytes to a word. Adding 0x7f carries into the top of each that has a lower bit. */
    const uint4 bytes = as_uint4(condition);
    const uint4 tops = (((bytes & 0x7f7f7f7f) + 0x7f7f7f7f) | bytes) & 0x80808080;
    *y = as_uchar16(bitselect(as_uint4(b), as_uint4(a), (tops >> 7) * 0xff));
#else
    *y = CONVERT(BITS(T), condition) != (BITS(T))0 ? a : b;
#endif
}

/* lint: 16 -DT=u8 */
/* lint: 2 -DT=s64 */
