/* Powers of the integer type T. The exponent's type is E, an integer one if WHOLE_EXPONENT. */
#include "kernels/common/integer.cl"

#define INPUTS(X) X(a, T) X(b, E)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(saturate, int)
#include "kernels/engines/elementwise.cl"

#if WHOLE_EXPONENT
typedef VALUES(WIDE(E)) exponents;
#else
typedef ints exponents;
#endif

#define HOLDS(condition) (CONVERT(BITS(WIDE(T)), MASK(condition)) != 0)

/* By squaring. A square that saturates is positive, so the products saturate with the right sign.
 * Only 1 and -1 have a whole reciprocal, and each is its own. */
INLINE wides whole_power(wides base, exponents exponent, int saturate)
{
    base = HOLDS(exponent < 0) && base != 1 && !(base < 0 && base == (wides)-1) ? (wides)0 : base;
    exponent = exponent < 0 ? 2 + (exponent & 1) : exponent;
    wides power = 1;
    do {
        power = HOLDS((exponent & 1) != 0) ? times(power, base, saturate) : power;
        base = times(base, base, saturate);
        exponent >>= 1;
    } while (any(MASK(exponent != 0)));
    return power;
}

#if !WHOLE_EXPONENT
/* The float is raised by more than its error, so that the root of 9 is never 2. */
INLINE wides other_power(wides base, floats exponent)
{
    const floats power = pow(CONVERT(float, base), exponent);
    return truncated(power + LESSER(power * 0x1p-18f, (floats)0.5f));
}
#endif

APPLY
{
    const wides base = WIDEN(T, a);
#if WHOLE_EXPONENT
    *y = NARROW(T, whole_power(base, WIDEN(E, b), saturate));
#else
    const ints whole = CONVERT(int, fabs(b) < 0x1p31f ? b : (floats)0);
    *y = NARROW(T, HOLDS(CONVERT(float, whole) == b) ? whole_power(base, whole, saturate)
                                                     : other_power(base, b));
#endif
}

/* lint: 16 -DT=s8 -DE=u8 -DWHOLE_EXPONENT=1 */
/* lint: 2 -DT=u32 -DE=s64 -DWHOLE_EXPONENT=1 */
/* lint: 2 -DT=s64 -DE=f16 -DWHOLE_EXPONENT=0 */
