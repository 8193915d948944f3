/* One launch clears the bins. In the next, each group counts the 256 values in one tile of an
 * image, and adds each count to its value's bin.
 *
 * The walk's axes are columns, rows and images, and its rows are whole images. Axis 0 of y is its
 * bins, of which those from `begin` to `end` are written. */
#include "kernels/common/access.cl"
#include "kernels/common/place.cl"

enum { CLEARS, COUNTS }; /* the stages */
enum { OF_X, OF_Y, LEVELS = 256 };

#if GROUP > 1
#define COUNT(counter) atomic_inc(counter)
#define WAIT_FOR_GROUP() barrier(CLK_LOCAL_MEM_FENCE)
#else
#define COUNT(counter) ++*(counter)
#define WAIT_FOR_GROUP()
#endif

INLINE void count_row(__local uint *counts, __global const uchar *x, long stride, int columns,
                      int lane, int lanes)
{
    const int tail = IN_VECTORS(u8, x, stride) ? columns & -WIDTH : 0;
    for (int column = lane * WIDTH; column < tail; column += lanes * WIDTH) {
        const ELEMENTS(uchar) values = {UNPACK(u8, LOAD(u8, x + column))};
        FOR_EACH(i, WIDTH)
            COUNT(counts + values.at[i]);
    }
    for (int column = tail + lane; TAILS && column < columns; column += lanes)
        COUNT(counts + x[column * stride]);
}

/* Where a row has too few vectors for the group, it takes several rows at a time. */
INLINE void count_tile(__local uint *counts, const struct walk *walk, __global const uchar *x,
                       struct place place, int tile_rows)
{
    const long across = (walk->length + walk->part_length - 1) / walk->part_length;
    const long top = place.part / across * tile_rows;
    const long left = place.part % across * walk->part_length;
    const int rows = (int)min(walk->shape[1] - top, (long)tile_rows);
    const int columns = (int)min(walk->length - left, walk->part_length);
    const int lanes = min(1 << (31 - clz(columns / WIDTH | 1)), GROUP);
    const long stride = walk->operand[OF_X].stride[0], row_stride = walk->operand[OF_X].stride[1];
    for (int row = place.lane / lanes; row < rows; row += GROUP / lanes)
        count_row(counts, x + (top + row) * row_stride + left * stride, stride, columns,
                  place.lane % lanes, lanes);
}

KERNEL void histogram(const struct walk walk, __global const uchar *x, __global uint *y,
                      const int stage, const long bins, const long offset, const long range,
                      const int tile_rows)
{
    __local uint counts[LEVELS];
    const struct place place = find_place(&walk);
    const long bin_stride = walk.operand[OF_Y].stride[0];
    long start[WALK_OPERANDS];
    locate(&walk, place.row * walk.shape[1], start);
    y += start[OF_Y];

    if (stage == CLEARS) {
        const long first = walk.begin + place.part * walk.part_length;
        for (long bin = first + place.lane; bin < min(first + walk.part_length, walk.end);
             bin += GROUP)
            y[bin * bin_stride] = 0;
        return;
    }

    for (int value = place.lane; value < LEVELS; value += GROUP)
        counts[value] = 0;
    WAIT_FOR_GROUP();
    count_tile(counts, &walk, x + start[OF_X], place, tile_rows);
    WAIT_FOR_GROUP();
    for (int value = place.lane; value < LEVELS; value += GROUP) {
        if (!counts[value] || value < offset)
            continue;
        const long bin = (value - offset) * bins / range;
        if (bin >= walk.begin && bin < walk.end)
            atomic_add(y + bin * bin_stride, counts[value]);
    }
}

/* lint: 16 */
