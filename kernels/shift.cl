/* Vectors are cut where y is aligned, whatever that makes of x. A part goes through its tiles from
 * the last to the first, with a barrier between a tile's reads and its writes: elements only move
 * up, so in place, where a row is one part, nothing is overwritten before it is read.
 *
 * T is an integer type as wide as the elements. */
#include "kernels/common/access.cl"
#include "kernels/common/place.cl"

#define element BITS(T)
typedef RAW(T) elements;

enum { X_NUMBER, Y_NUMBER, ZEROS_NUMBER };

#if ALIGNED

/* How far before a misaligned vector its first aligned block starts. */
#define LEAD(p) ((int)((uintptr_t)(p) % sizeof(elements) / sizeof(element)))

INLINE uint join_words(uint low, uint high, int bits)
{
    return (uint)(upsample(high, low) >> bits);
}

/* Cuts 16 bytes out of the two aligned blocks that they lie in. The device is little-endian. */
INLINE elements cut(elements low, elements high, int lead)
{
    const int bytes = lead * (int)sizeof(element), bits = bytes % 4 * 8;
    uint8 words = (uint8)(as_uint4(low), as_uint4(high));
    words = bytes & 8 ? words.s23456777 : words;
    words = bytes & 4 ? words.s12345677 : words;
    return GLUE(as_, RAW(T))(
        (uint4)(join_words(words.s0, words.s1, bits), join_words(words.s1, words.s2, bits),
                join_words(words.s2, words.s3, bits), join_words(words.s3, words.s4, bits)));
}

#else

#define LEAD(p) 0
#define cut(low, high, lead) (low)

#endif

/* The columns of a row that exist, or may be written, counted from the start of a tile. A tile is
 * short, so limits far from it are brought near, where they fit 32 bits. */
struct span {
    int begin, end;
};

INLINE struct span span_from(long tile, long begin, long end)
{
    const long far = 1 << 30;
    return (struct span){(int)clamp(begin - tile, -far, far), (int)clamp(end - tile, -far, far)};
}

#define COVERS(span, column, count) ((column) >= (span).begin && (column) + (count) <= (span).end)

/* The vector at `column` of a row that has `zero` all around it. */
INLINE elements fetch(__global const element *x, long stride, struct span span, int column,
                      element zero)
{
    ELEMENTS(element) bits;
    x += column * stride;
    FOR_EACH_ELEMENT(i, WIDTH, WIDTH) {
        bits.at[i] = TAILS && COVERS(span, column + i, 1) ? *x : zero;
        x += stride;
    }
    return PACK(T, bits.all);
}

INLINE void deliver(__global element *y, long stride, struct span span, int column, elements raw)
{
    ELEMENTS(element) bits;
    bits.all = UNPACK(T, raw);
    y += column * stride;
    FOR_EACH_ELEMENT(i, WIDTH, WIDTH) {
        if (TAILS && COVERS(span, column + i, 1))
            *y = bits.at[i];
        y += stride;
    }
}

/* `zeros` holds a quantized row's zero point, as a float. */
KERNEL void shift(const struct walk walk, __global const element *x, __global element *y,
                  __global const float *zeros, const long by, const int has_zeros)
{
    const struct place place = find_place(&walk);
    long start[WALK_OPERANDS];
    locate(&walk, place.row, start);
    x += start[X_NUMBER];
    y += start[Y_NUMBER];
    const element zero = has_zeros ? (element)(int)zeros[start[ZEROS_NUMBER]] : 0;
    const long x_stride = walk.operand[X_NUMBER].stride[0];
    const long y_stride = walk.operand[Y_NUMBER].stride[0];

    const int pitch = place.lanes * WIDTH;
    const long skew = ALIGNED ? (start[Y_NUMBER] + walk.begin) & (WIDTH - 1) : 0;
    const long origin = walk.begin - skew + place.part * walk.part_length + place.lane * WIDTH;
    for (long left = walk.part_length; left > 0; left -= UNROLL * pitch) {
        const long tile = origin + left - UNROLL * pitch;
        const struct span known = span_from(tile - by, 0, walk.length);
        const struct span wanted = span_from(tile, walk.begin, place.idle ? tile : walk.end);
        __global const element *from = x + (tile - by) * x_stride;
        __global element *to = y + tile * y_stride;
        const int lead = LEAD(from), loaded = lead ? 2 * WIDTH : WIDTH;
#define IS_WHOLE(column) (x_stride == 1 && COVERS(known, (column) - lead, loaded))

        /* All the loads start before the first is used. */
        elements low[UNROLL] = {0}, high[UNROLL] = {0};
        FOR_EACH_VECTOR(UNROLL, 0, pitch, wanted.end) {
            if (IS_WHOLE(column)) {
                low[turn] = LOAD(T, from + column - lead);
                if (lead)
                    high[turn] = LOAD(T, from + column - lead + WIDTH);
            }
        }
        /* With the cut inside the test of `wanted`, an H200 is 4% slower. */
        FOR_EACH(turn, UNROLL) {
            const int column = turn * pitch;
            low[turn] = cut(low[turn], high[turn], lead);
            if (column < wanted.end && !IS_WHOLE(column))
                low[turn] = fetch(from, x_stride, known, column, zero);
        }
#if GROUP > 1
        barrier(CLK_GLOBAL_MEM_FENCE);
#endif
        FOR_EACH_VECTOR(UNROLL, 0, pitch, wanted.end) {
            if (IN_VECTORS(T, to, y_stride) && COVERS(wanted, column, WIDTH))
                STORE(T, to + column, low[turn]);
            else
                deliver(to, y_stride, wanted, column, low[turn]);
        }
    }
}

/* lint: 8 -DT=u16 */
