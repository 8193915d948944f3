/* T is an integer type as wide as the elements. The scalars are the bits of y where both inputs
 * have a 1, and where one has. With LOGICAL, any byte but 0 counts as all ones. */
#include "kernels/common/truths.cl"

#define INPUTS(X) X(a, T) X(b, T)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(if_both, int) X(if_one, int)
#include "kernels/engines/elementwise.cl"

#if LOGICAL && defined(TRUTHS_IN_WORDS)
#define BITS_OF truths_of
#elif LOGICAL
#define BITS_OF(values) GLUE(as_, RAW(T))(CONVERT(char, MASK(values != (uchar)0)))
#else
#define BITS_OF(values) GLUE(as_, RAW(T))(values)
#endif

APPLY
{
    const RAW(T) p = BITS_OF(a), q = BITS_OF(b);
    const RAW(T) bits = (p & q & (RAW(T))if_both) | ((p ^ q) & (RAW(T))if_one);
    *y = AS(VALUE(T), bits);
}

/* lint: 16 -DT=u8 */
/* lint: 2 -DT=s64 */
/* lint: 16 -DT=u8 -DLOGICAL=1 */
