/* C's fmod, which is exact, for whole vectors at once. Its operands need no exact division. */
#ifndef KERNELS_REMAINDER_CL
#define KERNELS_REMAINDER_CL

#include "kernels/common/divide.cl"

/* The bits of a quotient that one estimate finds. It is off by under 6 * 2^-24 of at most 2^19, so
 * the remainder that it leaves lies between -divisor and divisor. */
#define QUOTIENT_BITS 18

/* x is this 24-bit integer times 2^(exponent - 150). */
INLINE ints significand_of(floats x, ints *exponent)
{
    return (AS(int, split_float(x, exponent)) & 0x7fffff) | 0x800000;
}

/* Long division of the significands. Each remainder is small, so its low 32 bits suffice. */
INLINE floats long_remainder(floats a, floats b)
{
    ints a_exponent, b_exponent;
    ints rest = significand_of(a, &a_exponent);
    const ints divisor = significand_of(b, &b_exponent);
    const floats inverse = 1 / CONVERT(float, divisor);
    ints left = max(a_exponent - b_exponent, (ints)0);
    do {
        const ints step = min(left, (ints)QUOTIENT_BITS);
        const ints quotient = round_to_even(CONVERT(float, rest) * inverse * power_of_two(step));
        rest = AS(int, (AS(uint, rest) << AS(uint, step)) - AS(uint, quotient) * AS(uint, divisor));
        left -= step;
    } while (any(MASK(left > 0)));
    rest += divisor & rest >> 31;

    const ints exponent = b_exponent - 150;
    const floats magnitude = CONVERT(float, rest) * power_of_two(exponent >> 1) *
                             power_of_two(exponent - (exponent >> 1));
    const floats result = fabs(a) < fabs(b) ? a : copysign(magnitude, a);
    return fabs(a) < INFINITY && fabs(b) > 0 ? result : (floats)NAN;
}

INLINE floats truncated_remainder(floats a, floats b)
{
#if ALIGNED
    /* A GPU has a fast fma, which leaves the exact remainder of a short quotient. Raised by more
     * than its error, the estimate is right or 1 too large. */
    const floats estimate = fabs(a) / fabs(b) * 0x1.00001p0f;
    if (all(estimate < 0x1p19f && fabs(b) < INFINITY)) {
        const floats rest = fma(-trunc(estimate), fabs(b), fabs(a));
        return copysign(rest < 0 ? rest + fabs(b) : rest, a);
    }
#endif
    return long_remainder(a, b);
}

#endif
