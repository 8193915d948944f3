/* A copy whose x lies along axis 1 of the walk, and whose y along axis 0. A group takes a tile of
 * SIDE by SIDE elements, so that it uses all of each cache line on both sides. Where it can, a
 * work-item turns squares of whole vectors in its registers; else the tile goes through local memory.
 *
 * The host defines SIDE; ACROSS, the work-items that store neighbouring vectors; and SLACK, the
 * elements after a row of local memory that keep a column out of one bank. */
#include "kernels/engines/view.cl"

#if WIDTH > 1 /* the portable variant moves rows */

/* Each round moves the lowest bit of an element's column to the top of its row, and that of its row
 * to the top of its column. */
INLINE void turn_square(__global const element *x, long x_stride, __global element *y,
                        long y_stride)
{
    VECTOR(element) rows[WIDTH], next[WIDTH];
    FOR_EACH(i, WIDTH)
        rows[i] = UNPACK(T, LOAD(T, x + i * x_stride));
    UNROLLED
    for (int done = 1; done < WIDTH; done *= 2) {
        FOR_EACH(i, WIDTH / 2) {
            next[i] = (VECTOR(element))(rows[2 * i].even, rows[2 * i + 1].even);
            next[i + WIDTH / 2] = (VECTOR(element))(rows[2 * i].odd, rows[2 * i + 1].odd);
        }
        FOR_EACH(i, WIDTH)
            rows[i] = next[i];
    }
    FOR_EACH(i, WIDTH)
        STORE(T, y + i * y_stride, PACK(T, rows[i]));
}

#define IN_SQUARES(p, along, across, length) \
    (IN_VECTORS(T, p, along) && CAN_LOAD(T, (p) + (across)) && (length) % WIDTH == 0)

/* Neighbouring lanes take neighbouring values of `near`. */
#define NEIGHBOURS (GROUP < SIDE ? GROUP : SIDE)
#define FOR_EACH_IN_TILE(near, near_end, far, far_end) \
    for (int near = place.lane % NEIGHBOURS; TAILS && near < (near_end); near += NEIGHBOURS) \
        _Pragma("unroll 16") \
        for (int far = place.lane / NEIGHBOURS; far < (far_end); far += GROUP / NEIGHBOURS)

KERNEL void transpose(const struct walk passed, __global const element *x, __global element *y)
{
    __local element tile[SIDE][SIDE + SLACK];
    const struct walk *walk = &passed;
    const struct place place = find_place(walk);
    const long tiles_across = (walk->shape[0] - 1) / SIDE + 1;
    const long top = place.part / tiles_across * SIDE, left = place.part % tiles_across * SIDE;
    const int width = (int)min(walk->shape[0] - left, (long)SIDE);
    const int height = (int)min(walk->shape[1] - top, (long)SIDE);
    long start[WALK_OPERANDS];
    locate(walk, place.row * walk->shape[1] + top, start);
    x += start[VIEW_X] + left * ALONG(0, X);
    y += start[VIEW_Y] + left * ALONG(0, Y);
#define AT(name) (column * ALONG(0, name) + row * ALONG(1, name))

    const bool in_squares = IN_SQUARES(x, ALONG(1, X), ALONG(0, X), height) &&
                            IN_SQUARES(y, ALONG(0, Y), ALONG(1, Y), width);
    if (in_squares) {
        for (int row = place.lane / ACROSS * WIDTH; row < height; row += GROUP / ACROSS * WIDTH)
            for (int column = place.lane % ACROSS * WIDTH; column < width; column += ACROSS * WIDTH)
                turn_square(x + AT(X), ALONG(0, X), y + AT(Y), ALONG(1, Y));
    } else {
        FOR_EACH_IN_TILE(row, height, column, width)
            tile[column][row] = x[AT(X)];
    }
#if GROUP > 1
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    if (!in_squares) {
        FOR_EACH_IN_TILE(column, width, row, height)
            y[AT(Y)] = tile[column][row];
    }
}

#endif

/* lint: 8 -DT=u16 -DSIDE=64 -DACROSS=1 -DSLACK=2 */
/* lint: 2 -DT=s64 -DSIDE=32 -DACROSS=1 -DSLACK=1 */
