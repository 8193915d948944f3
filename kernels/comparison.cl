/* The relation is an argument, so that six builds become one. */
#include "kernels/common/steps.cl"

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
    return bitselect(low_carry, IS_SIGNED(T) ? b : a, a ^ b);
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

#if ALIGNED && WIDTH == 16

/* The quantized bytes of a GPU, which has too little time to take each word apart and put it
 * together again. The device is little-endian. */
INLINE uint4 bytes_of(uints masks)
{
    return (masks.s048c & 0xff) | (masks.s159d & 0xff00) | (masks.s26ae & 0xff0000) |
           (masks.s37bf & 0xff000000);
}

#define HOLDS(condition) bytes_of(AS(uint, condition))

#else

#define HOLDS(condition) PACK(u8, AS(uchar, CONVERT(char, MASK(condition))))

#endif

#if ALIGNED
#define COMPARE(a, b) \
    UNPACK(u8, (RAW(u8))(REPEAT(u8, (uchar)truth) & (relation == EQUAL       ? HOLDS(a == b) \
                                                     : relation == NOT_EQUAL ? HOLDS(a != b) \
                                                     : relation == ABOVE     ? HOLDS(a > b) \
                                                     : relation == NOT_BELOW ? HOLDS(a >= b) \
                                                     : relation == BELOW     ? HOLDS(a < b) \
                                                                             : HOLDS(a <= b))))
#else
/* For a CPU three comparisons cost less than the jump through a table that would pick one. */
#define AMONG(relations) (char)((relations) >> relation & 1)
#define COMPARE(a, b) \
    ((uchar)truth & ((uchar)-AMONG(1 << NOT_EQUAL) ^ \
                     HOLDS((a == b && AMONG(~(1 << ABOVE | 1 << BELOW))) || \
                           (a > b && AMONG(1 << ABOVE | 1 << NOT_BELOW)) || \
                           (a < b && AMONG(1 << BELOW | 1 << NOT_ABOVE)))))
#endif

APPLY
{
#if QUANTIZED
    const floats a_real = REAL_OF(T, a, a_scale, a_zero), b_real = REAL_OF(T, b, b_scale, b_zero);
    *y = COMPARE(a_real, b_real);
#else
    *y = COMPARE(a, b);
#endif
}

#endif

/* lint: 16 -DT=s8 -DQUANTIZED=0 */
/* lint: 8 -DT=f16 -DQUANTIZED=0 */
/* lint: 16 -DT=u8 -DQUANTIZED=1 */
