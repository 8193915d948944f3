/* Division, correctly rounded wherever the quotient is not subnormal. The host defines
 * EXACT_DIVISION if the device promises that; otherwise it may be 2.5 ULP off, and is corrected. */
#ifndef KERNELS_DIVIDE_CL
#define KERNELS_DIVIDE_CL

#include "kernels/common/vector.cl"

/* x as 2^exponent times the result, which is 1 to 2 in magnitude. Zero, infinity and NaN stay. */
INLINE floats split_float(floats x, ints *exponent)
{
    const ints tiny = !isnormal(x);
    const floats normal = tiny ? x * 0x1p64f : x;
    const ints field = AS(int, normal) >> 23 & 0xff;
    *exponent = field - (tiny ? (ints)64 : (ints)0);
    return isnormal(normal) ? AS(float, (AS(uint, normal) & 0x807fffff) | 0x3f800000) : normal;
}

INLINE floats power_of_two(ints exponent)
{
    return AS(float, (exponent + 127) << 23);
}

#if EXACT_DIVISION

INLINE floats divide(floats a, floats b)
{
    return a / b;
}

#else

INLINE ints within(ints x, int limit)
{
#ifdef NO_WORKAROUNDS
    return clamp(x, -limit, limit);
#else
    /* Oclgrind 21.10 reads scalar limits as vectors (docs/reproducers/clamp_by_scalars.c). */
    return clamp(x, (ints)-limit, (ints)limit);
#endif
}

INLINE floats divide(floats a, floats b)
{
    ints a_exponent, b_exponent;
    floats top = split_float(a, &a_exponent);
    const floats bottom = split_float(b, &b_exponent);
    const ints below_one = fabs(top) < fabs(bottom);
    top = below_one ? top * 2 : top;
    const floats estimate = top / bottom;

    /* As 24-bit integers. The remainder is a few divisors at most, so its low 32 bits suffice. */
    const uints dividend = CONVERT(uint, fabs(top) * 0x1p23f);
    const ints divisor = CONVERT(int, fabs(bottom) * 0x1p23f);
    ints quotient = CONVERT(int, fabs(estimate) * 0x1p23f);
#ifdef DIVISION_SLIP /* a test's, as PoCL's own division leaves little to correct */
    quotient += DIVISION_SLIP;
#endif
    ints remainder = AS(int, (dividend << 23) - AS(uint, quotient) * AS(uint, divisor));
    const ints step = round_to_even(CONVERT(float, remainder) / CONVERT(float, divisor) - 0.5f);
    remainder -= step * divisor;
    /* That step was rounded down, and a sign tells if the next is nearer. A quotient of floats
     * never lies halfway between two. */
    quotient += step - ((divisor - 2 * remainder) >> 31);

    const ints exponent = within(a_exponent - b_exponent + MASK(below_one) - 23, 250);
    const floats magnitude = CONVERT(float, quotient) * power_of_two(exponent >> 1) *
                             power_of_two(exponent - (exponent >> 1));
    return isnormal(estimate) ? copysign(magnitude, estimate) : estimate;
}

#endif

#endif
