/* not, is_nan and is_inf: whether the bits of x under `mask` are among the `span` patterns from
 * `lowest` on. T is the unsigned type as wide as x. */
#include "kernels/common/truths.cl"

#define INPUTS(X) X(x, T)
#define OUTPUTS(X) X(y, u8)
#define SCALARS(X) X(mask, uint) X(lowest, uint) X(span, uint) X(truth, int)
#include "kernels/engines/elementwise.cl"

APPLY
{
#ifdef TRUTHS_IN_WORDS /* only `not` takes bytes */
    *y = as_uchar16(~truths_of(x) & (uint)truth * 0x01010101);
#else
    const VALUES(T) place = (x & (VALUE(T))mask) - (VALUE(T))lowest;
    *y = AS(uchar, CONVERT(char, MASK(place < (VALUE(T))span))) & (uchar)truth;
#endif
}

/* lint: 16 -DT=u8 */
/* lint: 4 -DT=u32 */
