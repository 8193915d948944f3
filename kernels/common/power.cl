/* C's pow, within OpenCL's 16 ULP. A GPU's own is more accurate, and slower than its memory. */
#ifndef KERNELS_POWER_CL
#define KERNELS_POWER_CL

#include "kernels/common/divide.cl"

#if ALIGNED

struct logarithm {
    floats high, low;
};

/* log2(x) to 2^-28 of itself, for a finite x above 0. With x = m * 2^e, m within a factor of
 * sqrt(2) of 1 and s = (m - 1) / (m + 1), it is e + 2 / ln 2 * (s + s^3 / 3 + ...). The last
 * coefficient is raised to stand for the rest. */
INLINE struct logarithm long_log2(floats x)
{
    const ints tiny = x < FLT_MIN, bits = AS(int, tiny ? x * 0x1p24f : x);
    const ints binades = (bits - as_int(M_SQRT1_2_F)) >> 23;
    const floats m = AS(float, AS(uint, bits) - (AS(uint, binades) << 23)), f = m - 1;
    const floats e = CONVERT(float, binades - (tiny & 24));

    const floats inverse = 1 / (m + 1), s = f * inverse, square = s * s;
    const floats s_low = fma(-s, f, f - 2 * s) * inverse;
    const floats gain = 2.88539004f, gain_low = 3.851926e-8f;
    const floats high = fma(s, gain, e);
    const floats low = fma(s, gain, e - high) + s * gain_low + s_low * (square * gain + gain);
    const floats series = ((0.3274f * square + 0.41219858f) * square + 0.57707802f) * square;
    return (struct logarithm){high, fma(series + 0.96179669f, s * square, low)};
}

/* The exponent of 2 is within 8 * 2^-24 wherever the power is normal, which with exp2's 3 ULP
 * makes under 12. */
INLINE floats positive_power(floats a, floats b)
{
    const struct logarithm log_a = long_log2(a);
    const floats finite = clamp(b, (floats)-FLT_MAX, (floats)FLT_MAX);
    const floats rough = clamp(finite * (log_a.high + log_a.low), (floats)-252, (floats)252);
    const ints whole = round_to_even(rough);
    const floats rest = fma(finite, log_a.low, fma(finite, log_a.high, -difference(whole, 0)));
    return exp2(rest) * power_of_two(whole >> 1) * power_of_two(whole - (whole >> 1));
}

INLINE floats power(floats a, floats b)
{
    const floats size = fabs(a), limit = (size == 0) == (b < 0) ? (floats)INFINITY : (floats)0;
    const ints ordinary = size > 0 && size < INFINITY, whole = trunc(b) == b;
    const floats magnitude = ordinary ? positive_power(size, b) : limit;
    const ints odd = whole && trunc(b * 0.5f) != b * 0.5f;
    const floats result = odd ? copysign(magnitude, a) : magnitude;
    const ints undefined = isunordered(a, b) || (ordinary && a < 0 && !whole);
    return a == 1 || b == 0 ? (floats)1 : undefined ? (floats)NAN : result;
}

#else

#define power pow

#endif

#endif
