/* T is s16 or s32. WITH_MAGNITUDE and WITH_PHASE say which outputs there are. */
#if WITH_MAGNITUDE
#define MAGNITUDE(X) X(magnitude, T)
#else
#define MAGNITUDE(X)
#endif
#if WITH_PHASE
#define PHASE(X) X(phase, u8)
#else
#define PHASE(X)
#endif

#define INPUTS(X) X(gx, T) X(gy, T)
#define OUTPUTS(X) MAGNITUDE(X) PHASE(X)
#define SCALARS(X) X(l1, int) X(in_degrees, int)
#include "kernels/engines/elementwise.cl"

/* A float root is only an estimate. The nearest integer to the root of s is the r with
 * r^2 - r < s <= r^2 + r, and one exact test finds it from an estimate that was rounded down. */
INLINE uints length_of_s16(uints x, uints y, floats estimate)
{
    const uints root = AS(uint, round_to_even(estimate - 0.5f));
    return root - AS(uint, MASK(AS(int, x * x + y * y - root * root) > AS(int, root)));
}

INLINE VECTOR(long) excess_of(uints x, uints y, uints root)
{
    const VECTOR(ulong) a = CONVERT(ulong, x), b = CONVERT(ulong, y), r = CONVERT(ulong, root);
    return AS(long, a * a + b * b - r * r);
}

/* Here the estimate, which is never 0, may be 2,000 off, so one Newton step comes first. The offset
 * makes the conversion round that step down. */
INLINE uints length_of_s32(uints x, uints y, floats estimate)
{
    uints root = CONVERT(uint, estimate);
    const floats slope = estimate + CONVERT(float, root);
    root += CONVERT(uint, CONVERT(float, excess_of(x, y, root)) / slope + 4096) - 4096;
    return root - AS(uint, CONVERT(int, MASK(excess_of(x, y, root) > CONVERT(long, root))));
}

INLINE uints distance_from_zero(uints bits)
{
#ifdef NO_WORKAROUNDS
    return abs(AS(int, bits));
#else
    /* PoCL assumes that abs never gives 2^31 (docs/reproducers/abs_of_int_min.c). */
    return min(bits, 0 - bits);
#endif
}

INLINE VALUES(T) magnitude_of(uints gx, uints gy, floats estimate, int l1)
{
    const bool wide = sizeof(VALUE(T)) == 4;
    const uints x = distance_from_zero(gx), y = distance_from_zero(gy);
    const uints most = wide ? INT_MAX : SHRT_MAX;
    uints length;
    if (l1)
        length = min(x, most) + y;
    else
        length = wide ? length_of_s32(x, y, estimate) : length_of_s16(gx, gy, estimate);
    return CONVERT(VALUE(T), min(length, most));
}

/* asin(t) in eighths of a turn, up to a diagonal. A minimax fit, at most 0.0002 degrees off: a
 * fifth of what the phase is allowed. It overshoots the diagonal by more than rounding can take
 * back, so that the limit makes it exact there. */
INLINE floats arcsine(floats t)
{
    const floats s = t * t;
    floats sum = 0.14960308f * s - 0.019205576f;
    sum = sum * s + 0.11562258f;
    sum = sum * s + 0.21012641f;
    return LESSER((sum * s + 1.2732987f) * t, (floats)1);
}

INLINE VALUES(u8) phase_of(floats x, floats y, floats inverse_length, int in_degrees)
{
    floats eighths = arcsine(LESSER(fabs(x), fabs(y)) * inverse_length);
    eighths = fabs(y) > fabs(x) ? 2 - eighths : eighths;
    eighths = x < 0 ? 4 - eighths : eighths;
    const ints phase = in_degrees ? CONVERT(int, (y < 0 ? 4 - eighths : eighths) * 45)
                                  : round_to_even(copysign(eighths, y) * 32);
    return CONVERT(uchar, AS(uint, phase));
}

/* One root serves both outputs. The tiny term only keeps it finite at (0, 0). */
APPLY
{
    const floats x = CONVERT(float, gx), y = CONVERT(float, gy);
    const floats square = x * x + (y * y + 0x1p-40f), inverse_length = rsqrt(square);
#if WITH_MAGNITUDE
    *magnitude = magnitude_of(AS(uint, CONVERT(int, gx)), AS(uint, CONVERT(int, gy)),
                              square * inverse_length, l1);
#endif
#if WITH_PHASE
    *phase = phase_of(x, y, inverse_length, in_degrees);
#endif
}

/* lint: 4 -DT=s32 -DWITH_MAGNITUDE=1 -DWITH_PHASE=1 */
