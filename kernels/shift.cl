/* Vectors are cut where y is aligned, whatever that makes of x. A part goes through its tiles from
 * the last to the first, with a barrier between a tile's reads and its writes: elements only move
 * up, so in place, where a row is one part, nothing is overwritten before it is read.
 *
 * T is an integer type as wide as the elements. */
#include "kernels/common/access.cl"
#include "kernels/common/place.cl"

#define element BITS(T)
typedef VECTOR(element) elements;

enum { X_NUMBER, Y_NUMBER, ZEROS_NUMBER };

#if ALIGNED

/* How far before a misaligned vector its first aligned block starts. */
#define LEAD(p) ((int)((uintptr_t)(p) % sizeof(elements) / sizeof(element)))

INLINE uint join_words(uint low, uint high, int bits)
{
    return (uint)(upsample(high, low) >> bits);
}

/* Cuts 16 bytes out of the two aligned blocks that they lie in. The device is little-endian. */
INLINE elements load_anywhere(__global const element *p)
{
    const int lead = LEAD(p), bytes = lead * (int)sizeof(element), bits = bytes % 4 * 8;
    const uint4 low = as_uint4(LOAD(T, p - lead));
    const uint4 high = lead ? as_uint4(LOAD(T, p - lead + WIDTH)) : low;
    uint8 words = (uint8)(low, high);
    words = bytes & 8 ? words.s23456777 : words;
    words = bytes & 4 ? words.s12345677 : words;
    return AS(element, (uint4)(join_words(words.s0, words.s1, bits),
                               join_words(words.s1, words.s2, bits),
                               join_words(words.s2, words.s3, bits),
                               join_words(words.s3, words.s4, bits)));
}

#else

#define LEAD(p) 0
#define load_anywhere(p) LOAD(T, p)

#endif

/* The vector at `column` of a row that has `zero` all around it. */
INLINE elements fetch(__global const element *x, long stride, long length, long column,
                      element zero)
{
    if (stride == 1 && column >= 0 && column < length) {
        const int lead = LEAD(x + column);
        if (column >= lead && column - lead + (lead ? 2 : 1) * WIDTH <= length)
            return load_anywhere(x + column);
    }
    ELEMENTS(element) bits;
    UNROLLED
    for (int i = 0; i < WIDTH; i++)
        bits.at[i] = column + i >= 0 && column + i < length ? x[(column + i) * stride] : zero;
    return bits.all;
}

INLINE void deliver(__global element *y, long stride, long begin, long end, long column,
                    elements all)
{
    if (stride == 1 && column >= begin && column + WIDTH <= end && CAN_LOAD(T, y + column)) {
        STORE(T, y + column, all);
        return;
    }
    ELEMENTS(element) bits;
    bits.all = all;
    UNROLLED
    for (int i = 0; i < WIDTH; i++)
        if (column + i >= begin && column + i < end)
            y[(column + i) * stride] = bits.at[i];
}

/* `zeros` holds a quantized row's zero point, as a float. */
KERNEL void shift(const struct walk walk, __global const element *x, __global element *y,
                  __global const float *zeros, const long by, const int has_zeros)
{
    const struct place place = find_place(&walk);
    long start[WALK_OPERANDS];
    locate(&walk, place.idle ? 0 : place.row, start);
    x += start[X_NUMBER];
    y += start[Y_NUMBER];
    const element zero = has_zeros ? (element)(int)zeros[start[ZEROS_NUMBER]] : 0;
    const long x_stride = walk.operand[X_NUMBER].stride[0];
    const long y_stride = walk.operand[Y_NUMBER].stride[0];

    const int pitch = place.lanes * WIDTH;
    const long skew = ALIGNED ? (start[Y_NUMBER] + walk.begin) % WIDTH : 0;
    const long origin = walk.begin - skew + place.part * walk.part_length + place.lane * WIDTH;
    for (long tile = walk.part_length - UNROLL * pitch; tile >= 0; tile -= UNROLL * pitch) {
        elements bits[UNROLL];
        UNROLLED
        for (int turn = 0; turn < UNROLL; turn++) {
            const long column = origin + tile + turn * pitch;
            if (!place.idle && column < walk.end)
                bits[turn] = fetch(x, x_stride, walk.length, column - by, zero);
        }
#if GROUP > 1
        barrier(CLK_GLOBAL_MEM_FENCE);
#endif
        UNROLLED
        for (int turn = 0; turn < UNROLL; turn++) {
            const long column = origin + tile + turn * pitch;
            if (!place.idle && column < walk.end)
                deliver(y, y_stride, walk.begin, walk.end, column, bits[turn]);
        }
    }
}
