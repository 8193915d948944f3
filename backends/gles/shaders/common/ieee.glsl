/* IEEE 754 arithmetic on the bits of an f32, done in integers. An ES float may lose subnormals,
 * need not know NaN, rounds in no stated direction, and is divided with an error of 2.5 ULP. */
#include "backends/gles/shaders/common/access.glsl"

const uint SIGN = 0x80000000u, INFINITE = 0x7f800000u, NOT_A_NUMBER = 0x7fc00000u;
const uint ONE = 0x3f800000u;

uint size_of(uint f) { return f & ~SIGN; }
bool is_nan(uint f) { return size_of(f) > INFINITE; }
bool is_infinite(uint f) { return size_of(f) == INFINITE; }

/* An unsigned number that is ordered as the floats are. Both zeros have the same. */
uint rank_of(uint f) { return f >= SIGN ? SIGN - size_of(f) : SIGN + f; }
uint from_rank(uint rank) { return rank >= SIGN ? rank - SIGN : SIGN | (SIGN - rank); }

/* The size of a float is digits * 2^exponent. */
struct Parts {
    uint digits;
    int exponent;
};

Parts stored_parts(uint f)
{
    int field = max(int(size_of(f) >> 23), 1);
    return Parts(size_of(f) - (uint(field - 1) << 23), field - 150);
}

/* With bit 23 of the digits set, unless they are 0. */
Parts normal_parts(uint f)
{
    Parts parts = stored_parts(f);
    int top = findMSB(parts.digits);
    return Parts(parts.digits << (23 - top), parts.exponent - (23 - top));
}

/* The nearest float, ties to even, without its sign. The digits are below 2^31. If they were cut
 * short, at least 26 are left and the last is set. */
uint round_parts(Parts parts, int fraction_bits, int bias)
{
    int top = findMSB(parts.digits);
    int field = parts.exponent + top + bias;
    int dropped = 30 - fraction_bits + max(1 - field, 0);
    if (top < 0 || dropped > 31)
        return 0u;
    uint digits = parts.digits << (30 - top);
    uint kept = (digits + (1u << (dropped - 1)) - 1u + ((digits >> dropped) & 1u)) >> dropped;
    /* The leading digit, and a carry out of the fraction, add to the exponent's field. */
    uint size = (uint(clamp(field - 1, 0, 2 * bias)) << fraction_bits) + kept;
    return min(size, uint(2 * bias + 1) << fraction_bits);
}

uint to_f32(uint signed_as, uint digits, int exponent)
{
    return (signed_as & SIGN) | round_parts(Parts(digits, exponent), 23, 127);
}

/* f * 2^power */
uint scaled(uint f, int power)
{
    Parts parts = stored_parts(f);
    return size_of(f) >= INFINITE ? f : to_f32(f, parts.digits, parts.exponent + power);
}

/* A difference of 0 may have either sign. */
uint subtract(uint f, uint g)
{
    bool in_order = size_of(f) >= size_of(g), adds = (f ^ g) >= SIGN;
    uint large = in_order ? f : g ^ SIGN, small = in_order ? g : f;
    if (size_of(large) >= INFINITE)
        return f == g ? NOT_A_NUMBER : large;
    Parts p = stored_parts(large), q = stored_parts(small);
    int gap = min(p.exponent - q.exponent, 31);
    uint whole = q.digits << 6, lesser = whole >> gap;
    lesser |= uint(lesser << gap != whole);
    return to_f32(large, (p.digits << 6) + (adds ? lesser : 0u - lesser), p.exponent - 6);
}

/* Both are finite. */
uint multiply(uint f, uint g)
{
    Parts p = normal_parts(f), q = normal_parts(g);
    uint high, low;
    umulExtended(p.digits << 8, q.digits << 7, high, low);
    return to_f32(f ^ g, high | uint(low != 0u), p.exponent + q.exponent + 17);
}

/* Long division, 7 bits at a time. The divisor is not 0. */
uint divide(uint f, uint g)
{
    if (is_nan(f) || is_nan(g) || (is_infinite(f) && is_infinite(g)))
        return NOT_A_NUMBER;
    if (is_infinite(f) || is_infinite(g))
        return ((f ^ g) & SIGN) | (is_infinite(f) ? INFINITE : 0u);
    Parts p = normal_parts(f), q = normal_parts(g);
    uint quotient = 0u, rest = p.digits;
    for (int i = 0; i < 4; i++) {
        uint digit = (rest << 7) / q.digits;
        rest = (rest << 7) - digit * q.digits;
        quotient = (quotient << 7) + digit;
    }
    return to_f32(f ^ g, quotient | uint(rest != 0u), p.exponent - q.exponent - 28);
}

/* An f32, f16 or bf16 element as an f32. The built-in conversions of f16 may lose subnormals. */
uint load_float(Operand from)
{
    uint bits = load(from), size = bits & 0x7fffu;
    if (from.fraction_bits != 10)
        return bits << (23 - from.fraction_bits);
    uint wide = size < 0x400u ? floatBitsToUint(float(size) * uintBitsToFloat(103u << 23))
                              : (size << 13) + ((size < 0x7c00u ? 112u : 224u) << 23);
    return ((bits << 16) & SIGN) | wide;
}

void store_float(Operand to, uint f)
{
    uint size = round_parts(stored_parts(f), to.fraction_bits, to.fraction_bits == 10 ? 15 : 127);
    store(to, to.bytes == 4u ? f : is_nan(f) ? 0x7fffu : ((f & SIGN) >> 16) | size);
}

/* What a quantized element stands for. A channel is a scale and a zero point. */
uint load_quantized(Operand from, Operand channel)
{
    uvec2 scale_and_zero = load_wide(channel);
    return multiply(floatBitsToUint(float(int(load(from) - scale_and_zero.y))), scale_and_zero.x);
}
