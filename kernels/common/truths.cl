/* A GPU has no instruction that compares bytes, so they are tested four to a word. */
#ifndef KERNELS_TRUTHS_CL
#define KERNELS_TRUTHS_CL

#include "kernels/common/vector.cl"

#if ALIGNED && WIDTH == 16
#define TRUTHS_IN_WORDS

/* All ones in each byte that is not 0. Adding 0x7f carries into the top of each that has a lower
 * bit. */
INLINE uint4 truths_of(uchar16 bytes)
{
    const uint4 words = as_uint4(bytes);
    const uint4 tops = (((words & 0x7f7f7f7f) + 0x7f7f7f7f) | words) & 0x80808080;
    return (tops >> 7) * 0xff;
}
#endif

#endif
