/* div and mod of integers. `adjusts` makes the one saturate, and the other floor its quotient. */
#include "kernels/common/integer.cl"

#define INPUTS(X) X(a, T) X(b, T)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(is_mod, int) X(adjusts, int)
#include "kernels/engines/elementwise.cl"

#if IS_SHORT(T)

/* Few devices divide vectors of integers. Raised by more than a float division's error, a whole
 * quotient stays whole; any other lies 2^-16 of itself or more short of the next integer. */
INLINE wides quotient_of(wides a, wides b)
{
    return CONVERT(int, difference(a, 0) * 0x1.00004p0f / difference(b, 0));
}

#else

INLINE words magnitude_of(wides x)
{
#ifdef NO_WORKAROUNDS
    return x < 0 ? 0 - AS_WORDS(x) : AS_WORDS(x);
#else
    /* Oclgrind cannot run the choice (docs/reproducers/negated_if_negative.c). */
    return IS_SIGNED(T) ? min(AS_WORDS(x), 0 - AS_WORDS(x)) : AS_WORDS(x);
#endif
}

/* Without signs, as the least integer over -1 is undefined, and traps on a CPU. */
INLINE wides quotient_of(wides a, wides b)
{
    const words quotient = magnitude_of(a) / magnitude_of(b);
    return AS_WIDES((a ^ b) < 0 ? 0 - quotient : quotient);
}

#endif

INLINE wides compute(wides a, wides b, int is_mod, int adjusts)
{
    const wides divisor = b == 0 ? (wides)1 : b, quotient = quotient_of(a, divisor);
    if (is_mod) {
        const wides rest = minus(a, times(quotient, divisor, false), false);
        return adjusts ? rest + (rest != 0 && (rest ^ b) < 0 ? b : (wides)0) : rest;
    }
    const wides result = b == 0 ? (wides)0 : quotient;
    if (IS_SIGNED(T) && adjusts)
        return a == LEAST(T) && b == (wides)-1 ? (wides)MOST(T) : result;
    return result;
}

APPLY
{
    *y = NARROW(T, compute(WIDEN(T, a), WIDEN(T, b), is_mod, adjusts));
}

/* lint: 16 -DT=s8 */
/* lint: 4 -DT=u32 */
/* lint: 2 -DT=s64 */
