/* Arithmetic on the widened values of the integer type T. Unless a result saturates, only its low
 * bits count. It is computed without a sign, as signed overflow is undefined. */
#ifndef KERNELS_INTEGER_CL
#define KERNELS_INTEGER_CL

#include "kernels/common/wide.cl"

typedef VALUES(WIDE(T)) wides;
typedef VECTOR(BITS(WIDE(T))) words;
#define AS_WIDES(x) AS(VALUE(WIDE(T)), x)
#define AS_WORDS(x) AS(BITS(WIDE(T)), x)
#define TO_WIDES(x) CONVERT(VALUE(WIDE(T)), x)

#if IS_SHORT(T)

/* An int holds each exact result, but for a product of u16, which a uint does. */
#define WITHIN_LIMITS(x) clamp(x, (wides)LEAST(T), (wides)MOST(T))
#define SATURATED_SUM(a, b) WITHIN_LIMITS(a + b)
#define SATURATED_DIFFERENCE(a, b) WITHIN_LIMITS(a - b)
#define SATURATED_PRODUCT(a, b) \
    (IS_SIGNED(T) ? WITHIN_LIMITS(a * b) : AS_WIDES(min(AS_WORDS(a) * AS_WORDS(b), (words)MOST(T))))

#else

#define SATURATED_SUM add_sat
#define SATURATED_DIFFERENCE sub_sat
#define SATURATED_PRODUCT saturated_product

INLINE wides saturated_product(wides a, wides b)
{
#ifdef NO_WORKAROUNDS
    return mad_sat(a, b, (wides)0);
#else
    /* Five drivers get mad_sat wrong (docs/reproducers/saturated_product.c). */
    const wides low = AS_WIDES(AS_WORDS(a) * AS_WORDS(b)), high = mul_hi(a, b);
    const wides limit = high < 0 ? (wides)LEAST(T) : (wides)MOST(T);
    return high == (low < 0 ? (wides)-1 : (wides)0) ? low : limit;
#endif
}

#endif

INLINE wides plus(wides a, wides b, int saturate)
{
    return saturate ? SATURATED_SUM(a, b) : AS_WIDES(AS_WORDS(a) + AS_WORDS(b));
}

INLINE wides minus(wides a, wides b, int saturate)
{
    return saturate ? SATURATED_DIFFERENCE(a, b) : AS_WIDES(AS_WORDS(a) - AS_WORDS(b));
}

INLINE wides times(wides a, wides b, int saturate)
{
    return saturate ? SATURATED_PRODUCT(a, b) : AS_WIDES(AS_WORDS(a) * AS_WORDS(b));
}

/* Saturates, and gives 0 for NaN, which convert_T_sat does not on every driver
 * (docs/reproducers/nan_to_int.c). As a float, the limit of a long type is rounded up. */
INLINE wides truncated(floats x)
{
    const floats least = (float)LEAST(T), most = (float)MOST(T);
    const wides inside = TO_WIDES(x < most ? GREATER(x, least) : (floats)0);
    return CONVERT(BITS(WIDE(T)), MASK(x >= most)) != 0 ? (wides)MOST(T) : inside;
}

#endif
