/* The host defines one of
 *
 *   TO_BOOL, TO_FLOAT
 *   ROUND_ONCE  from an integer to bf16, where rounding to f32 first could make a tie
 *   TRUNCATE    from a float to an integer
 *   RESIZE      between integers; TO is only the size, and the arguments are the shared limits */
#include "kernels/common/wide.cl"
#if TRUNCATE
#define T TO
#include "kernels/common/integer.cl"
#endif

#define INPUTS(X) X(x, FROM)
#define OUTPUTS(X) X(y, TO)
#if RESIZE
#define SCALARS(X) X(saturate, int) X(least, long) X(most, long)
#endif
#include "kernels/engines/elementwise.cl"

typedef VALUES(WIDE(FROM)) sources;

#if ROUND_ONCE
/* Rounds to odd at some 16 bits, which f32 holds and which leaves bf16's rounding as it was. */
INLINE sources shortened(sources x)
{
    const ints exponent = (AS(int, CONVERT(float, x)) >> 23 & 0xff) - 127;
    const sources low = ((sources)1 << CONVERT(VALUE(FROM), max(exponent - 16, (ints)0))) - 1;
    return (x | ((x & low) + low)) & ~low;
}
#endif

APPLY
{
    const sources value = WIDEN(FROM, x);
#if TO_BOOL
    *y = NARROW(TO, MASK(value != 0) & 1);
#elif TO_FLOAT
    *y = CONVERT(float, value);
#elif ROUND_ONCE
    *y = CONVERT(float, shortened(value));
#elif TRUNCATE
    *y = NARROW(TO, truncated(value));
#else
    const VALUE(WIDE(FROM)) low = least, high = most;
    *y = saturate ? NARROW(TO, clamp(value, (sources)low, (sources)high)) : NARROW(TO, value);
#endif
}

/* lint: 4 -DFROM=f32 -DTO=u8 -DTO_BOOL=1 */
/* lint: 8 -DFROM=u8 -DTO=f16 -DTO_FLOAT=1 */
/* lint: 2 -DFROM=s64 -DTO=bf16 -DROUND_ONCE=1 */
/* lint: 2 -DFROM=f16 -DTO=s64 -DTRUNCATE=1 */
/* lint: 16 -DFROM=s8 -DTO=u8 -DRESIZE=1 */
