/* T is an integer type as wide as the elements, so that a NaN keeps its bits. */
#include "kernels/common/truths.cl"

#define INPUTS(X) X(condition, u8) X(a, T) X(b, T)
#define OUTPUTS(X) X(y, T)
#include "kernels/engines/elementwise.cl"

APPLY
{
#ifdef TRUTHS_IN_WORDS
    *y = as_uchar16(bitselect(as_uint4(b), as_uint4(a), truths_of(condition)));
#else
    *y = CONVERT(BITS(T), condition) != (BITS(T))0 ? a : b;
#endif
}

/* lint: 16 -DT=u8 */
/* lint: 2 -DT=s64 */
