/* The relation is an argument: the branch costs nothing, and six builds become one. */
#define INPUTS(X) X(a, T) X(b, T)
#define OUTPUTS(X) X(y, u8)
#define SCALARS(X) X(relation, int) X(truth, int)
#if QUANTIZED
#define PARAMETERS(X) X(a_scale, f32) X(a_zero, f32) X(b_scale, f32) X(b_zero, f32)
#endif
#include "kernels/engines/elementwise.cl"

/* In the order of the operator list. */
enum { EQUAL, NOT_EQUAL, ABOVE, NOT_BELOW, BELOW, NOT_ABOVE };

#if ALIGNED && WIDTH == 16 && !QUANTIZED

/* A GPU has no instruction that compares bytes, so four are compared in each word. The top bit of
 * each byte says whether a's is above b's: it is the carry out of a + ~b. */
INLINE uint4 above(uint4 a, uint4 b)
{
    const uint4 low_carry = (a & 0x7f7f7f7f) + (~b & 0x7f7f7f7f);
    return bitselect(low_carry, (VALUE(T))-1 < 0 ? b : a, a ^ b);
}

APPLY
{
    const bool negated = relation == EQUAL || relation == NOT_BELOW || relation == NOT_ABOVE;
    const uint if_above = relation == NOT_BELOW || relation == BELOW ? 0 : 0x80808080;
    const uint if_below = relation == NOT_ABOVE || relation == ABOVE ? 0 : 0x80808080;
    const uint4 tops = (above(as_uint4(a), as_uint4(b)) & if_above) |
                       (above(as_uint4(b), as_uint4(a)) & if_below);
    *y = as_uchar16(((tops >> 7) ^ (negated ? 0x01010101u : 0u)) * (uint)truth);
}

#else

#define HOLDS(condition) PACK(u8, AS(uchar, CONVERT(char, MASK(condition))))
#define COMPARE(a, b) \
    UNPACK(u8, (RAW(u8))(REPEAT(u8, (uchar)truth) & (relation == EQUAL       ? HOLDS(a == b) \
                                                     : relation == NOT_EQUAL ? HOLDS(a != b) \
                                                     : relation == ABOVE     ? HOLDS(a > b) \
                                                     : relation == NOT_BELOW ? HOLDS(a >= b) \
                                                     : relation == BELOW     ? HOLDS(a < b) \
                                                                             : HOLDS(a <= b))))

#if ALIGNED && WIDTH == 16

/* A byte in the lowest place of a word counts units under the exponent of 2^23, and one in the next
 * place under that of 2^15, so a GPU need not take the word apart. The device is little-endian. */
INLINE floats steps_from(VALUES(T) q, floats zero)
{
    const bool is_signed = (VALUE(T))-1 < 0;
    const uint4 low = as_uint4(q) ^ (is_signed ? 0x80808080 : 0u), high = low >> 16;
    floats biased, bias;
    biased.s048c = as_float4((low & 0xff) | as_uint(0x1p23f));
    biased.s159d = as_float4((low & 0xff00) | as_uint(0x1p15f));
    biased.s26ae = as_float4((high & 0xff) | as_uint(0x1p23f));
    biased.s37bf = as_float4((high & 0xff00) | as_uint(0x1p15f));
    bias.even = 0x1p23f;
    bias.odd = 0x1p15f;
    return biased - (bias + (is_signed ? 128 : 0) + zero);
}

#else
#define steps_from(q, zero) difference(CONVERT(int, q), zero)
#endif

APPLY
{
#if QUANTIZED
    const floats a_real = steps_from(a, a_zero) * a_scale, b_real = steps_from(b, b_zero) * b_scale;
    *y = COMPARE(a_real, b_real);
#else
    *y = COMPARE(a, b);
#endif
}

#endif
