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

#define HOLDS(condition) AS(uchar, CONVERT(char, MASK(condition)))
#define COMPARE(a, b) \
    ((uchar)truth & (relation == EQUAL       ? HOLDS(a == b) \
                     : relation == NOT_EQUAL ? HOLDS(a != b) \
                     : relation == ABOVE     ? HOLDS(a > b) \
                     : relation == NOT_BELOW ? HOLDS(a >= b) \
                     : relation == BELOW     ? HOLDS(a < b) \
                                             : HOLDS(a <= b)))

APPLY
{
#if QUANTIZED
    const floats a_real = difference(CONVERT(int, a), a_zero) * a_scale;
    const floats b_real = difference(CONVERT(int, b), b_zero) * b_scale;
    *y = COMPARE(a_real, b_real);
#else
    *y = COMPARE(a, b);
#endif
}

#endif
