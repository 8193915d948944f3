/* Vectors to and from global memory. PoCL is three times faster with vloadN than with scalars,
 * while NVIDIA is four times slower, and wants an aligned pointer to a vector. */
#ifndef KERNELS_ACCESS_CL
#define KERNELS_ACCESS_CL

#include "kernels/common/types.cl"

#if ALIGNED || WIDTH == 1
#define CAN_LOAD(type, p) ((uintptr_t)(p) % sizeof(VECTOR(BITS(type))) == 0)
#define LOAD(type, p) (*(__global const VECTOR(BITS(type)) *)(p))
#define STORE(type, p, bits) (*(__global VECTOR(BITS(type)) *)(p) = (bits))
#else
#define CAN_LOAD(type, p) true
#define LOAD(type, p) VECTOR(vload)(0, p)
#define STORE(type, p, bits) VECTOR(vstore)(bits, 0, p)
#endif

/* For tails and for any stride: the first `count` elements of a vector, `step` apart in memory.
 * GATHER repeats the first element in the others. */
#define GATHER(type, p, step, count) GLUE(gather_, BITS(type))(p, step, count)
#define SCATTER(type, p, step, count, bits) GLUE(scatter_, BITS(type))(p, step, count, bits)

#define SCALAR_ACCESS(type) \
    INLINE VECTOR(type) gather_##type(__global const type *p, long step, int count) \
    { \
        ELEMENTS(type) bits; \
        UNROLLED \
        for (int i = 0; i < WIDTH; i++) \
            bits.at[i] = p[i < count ? i * step : 0]; \
        return bits.all; \
    } \
    INLINE void scatter_##type(__global type *p, long step, int count, VECTOR(type) all) \
    { \
        ELEMENTS(type) bits; \
        bits.all = all; \
        UNROLLED \
        for (int i = 0; i < WIDTH; i++) \
            if (i < count) \
                p[i * step] = bits.at[i]; \
    }

SCALAR_ACCESS(uchar)
SCALAR_ACCESS(ushort)
SCALAR_ACCESS(uint)
SCALAR_ACCESS(ulong)

/* How many of column, column + lanes, ... lie before `end`, up to a vector. A gathered vector takes
 * its columns that far apart, so that neighbouring lanes read neighbouring elements. */
INLINE int gathered_count(long column, long end, int lanes)
{
    return (int)min(((end - column - 1) >> (31 - clz(lanes))) + 1, (long)WIDTH);
}

#endif
