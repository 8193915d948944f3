/* Elements as unsigned keys, of which the greater wins. No arithmetic on floats is involved, so
 * types of one size share a program and no subnormal is flushed. The includer defines
 *
 *   ORDERED    the type of the bits
 *   ZEROS_TIE  1 gives both zeros one key, and 0 puts -0 below 0
 *
 * and the functions take
 *
 *   flip      the bits to invert first: a signed integer's sign, and any that reverse the order
 *   infinity  its bits, or 0 for an integer */
#include "kernels/common/types.cl"

#define WORD GLUE(WORD_, BITS(ORDERED))
#define WORD_uchar uint
#define WORD_ushort uint
#define WORD_uint uint
#define WORD_ulong ulong

typedef VECTOR(WORD) keys;

#define SPARE_BITS (8 * (int)(sizeof(WORD) - sizeof(BITS(ORDERED))))
#define TOP_BIT ((WORD)1 << (8 * sizeof(WORD) - 1))

INLINE keys key_of(VECTOR(BITS(ORDERED)) bits, WORD flip, WORD infinity, WORD of_nan)
{
    const keys word = (CONVERT(WORD, bits) ^ flip) << SPARE_BITS;
    if (!infinity)
        return word;
    const keys of_number = word & TOP_BIT ? ~word + ZEROS_TIE : word ^ TOP_BIT;
    return (word & ~TOP_BIT) > infinity << SPARE_BITS ? (keys)of_nan : of_number;
}

/* Undoes key_of, where zeros do not tie. The greatest key gives a NaN. */
INLINE VECTOR(BITS(ORDERED)) bits_of(keys key, WORD flip, WORD infinity)
{
    const keys of_float = key & TOP_BIT ? key ^ TOP_BIT : ~key;
    return CONVERT(BITS(ORDERED), (infinity ? of_float : key) >> SPARE_BITS ^ flip);
}
