#include "kernels/common/integer.cl"

#define INPUTS(X) X(a, T) X(b, T)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(right, int)
#include "kernels/engines/elementwise.cl"

/* OpenCL takes a count modulo the width. Without its sign, a negative count is too large too. */
APPLY
{
    const wides x = WIDEN(T, a), count = WIDEN(T, b);
    const words width = 8 * sizeof(VALUE(T));
    wides result;
    if (right)
        result = AS_WORDS(count) < width ? x >> count : x < 0 ? (wides)-1 : (wides)0;
    else
        result = AS_WIDES(AS_WORDS(count) < width ? AS_WORDS(x) << AS_WORDS(count) : (words)0);
    *y = NARROW(T, result);
}

/* lint: 16 -DT=s8 */
/* lint: 4 -DT=u32 */
