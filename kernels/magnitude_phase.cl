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
    const ints root = CONVERT(int, estimate);
    const ints excess = AS(int, x * x + y * y - AS(uint, root) * AS(uint, root));
    return AS(uint, root - MASK(excess > root));
}

INLINE VECTOR(long) excess_of(uints x, uints y, uints root)
{
    const VECTOR(ulong) a = CONVERT(ulong, x), b = CONVERT(ulong, y), r = CONVERT(ulong, root);
    return AS(long, a * a + b * b - r * r);
}

/* Here the estimate may be 2,000 off, so one Newton step comes first. The offset makes the
 * conversion round that step down. */
INLINE uints length_of_s32(uints x, uints y, floats estimate)
{
    uints root = CONVERT(uint, estimate);
    const floats slope = GREATER(estimate + CONVERT(float, root), (floats)1);
    root += CONVERT(uint, CONVERT(float, excess_of(x, y, root)) / slope + 4096) - 4096;
    return root - AS(uint, CONVERT(int, MASK(excess_of(x, y, root) > CONVERT(long, root))));
}

/* Not abs: PoCL 3.1 assumes that it never gives 2^31 (docs/reproducers/abs_of_int_min.c). */
INLINE uints distance_from_zero(VALUES(T) g)
{
    const uints bits = AS(uint, CONVERT(int, g));
    return min(bits, 0 - bits);
}

INLINE VALUES(T) magnitude_of(VALUES(T) gx, VALUES(T) gy, int l1)
{
    const bool wide = sizeof(VALUE(T)) == 4;
    const uints x = distance_from_zero(gx), y = distance_from_zero(gy);
    const uints most = wide ? INT_MAX : SHRT_MAX;
    uints length;
    if (l1) {
        length = min(x, most) + y;
    } else {
        const floats fx = CONVERT(float, gx), fy = CONVERT(float, gy);
        const floats estimate = sqrt(fx * fx + fy * fy);
        length = wide ? length_of_s32(x, y, estimate) : length_of_s16(x, y, estimate);
    }
    return CONVERT(VALUE(T), min(length, most));
}

/* atan(t) in eighths of a turn, for t from 0 to 1. A minimax fit, at most 0.0001 degrees off:
 * a tenth of what the phase is allowed. */
INLINE floats arctangent(floats t)
{
    const floats s = t * t;
    floats sum = -0.014921017f * s + 0.06703208f;
    sum = sum * s - 0.14823826f;
    sum = sum * s + 0.24642305f;
    sum = sum * s - 0.4235085f;
    return (sum * s + 1.2732105f) * t;
}

INLINE VALUES(u8) phase_of(VALUES(T) gx, VALUES(T) gy, int in_degrees)
{
    const floats fx = CONVERT(float, gx), fy = CONVERT(float, gy), x = fabs(fx), y = fabs(fy);
    /* Large integers that differ may be equal as floats; then the diagonal is near enough. */
    const floats small = LESSER(x, y), large = GREATER(GREATER(x, y), (floats)1);
    floats eighths = small == large ? (floats)1 : arctangent(small / large);
    eighths = y > x ? 2 - eighths : eighths;
    eighths = fx < 0 ? 4 - eighths : eighths;
    const ints phase = in_degrees ? CONVERT(int, (fy < 0 ? 4 - eighths : eighths) * 45)
                                  : round_to_even((fy < 0 ? -eighths : eighths) * 32);
    return CONVERT(uchar, AS(uint, phase));
}

APPLY
{
#if WITH_MAGNITUDE
    *magnitude = magnitude_of(gx, gy, l1);
#endif
#if WITH_PHASE
    *phase = phase_of(gx, gy, in_degrees);
#endif
}
