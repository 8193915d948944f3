/* The engine of the 3x3 filters: it owns borders, layouts, vectors and tails. A filter works along
 * each row first, so that a row's work serves the three results that need it. It includes this file
 * having defined
 *
 *   TO, OUTPUTS  the type of its outputs, and whether there are 1 or 2
 *   KEPT         how many vectors it keeps of a row
 *   SCALARS(X)   X(name) for each int argument
 *
 * and then writes ACROSS { ... }, which makes kept[] of the pixels `left`, `middle` and `right`,
 * and DOWN { ... }, which makes results[] of what was kept `above`, `level` and `below`. */
#include "kernels/common/pixels.cl"
#include "kernels/engines/images.cl"

enum { OF_X, OF_Y, READ_ROWS = BAND + 2 };

#define TAKE(name) , const int name
#define PASS(name) , name
#define ACROSS \
    INLINE void across(pixels left, pixels middle, pixels right, pixels kept[KEPT] SCALARS(TAKE))
#define DOWN \
    INLINE void down(const pixels above[KEPT], const pixels level[KEPT], const pixels below[KEPT], \
                     pixels results[OUTPUTS] SCALARS(TAKE))
ACROSS;
DOWN;

/* A band's rows, each at its first column. A row outside the image is read from the nearest one. */
struct rows {
    const struct walk *walk;
    struct source source;
    struct band band;
    __global const uchar *x[READ_ROWS];
    uint replaced[READ_ROWS]; /* all ones where the constant takes its place */
    __global BITS(TO) * y[OUTPUTS];
    int wanted; /* a bit for each output */
};

/* The same for the two neighbours of some columns. */
struct sides {
    int left, right;
    uint left_replaced, right_replaced;
};

/* Masks, as a compiler would make a branch of each choice. */
#define MASKED(value, mask, replacement) (((value) & ~(mask)) | ((replacement) & (mask)))

INLINE struct sides sides_of(const struct rows *rows, int column, int count)
{
    const bool first = rows->band.left + column == 0;
    const bool last = rows->band.left + column + count == rows->source.width;
    const bool replaces = rows->source.has_constant;
    return (struct sides){column - !first, column + count - last, -(first & replaces),
                          -(last & replaces)};
}

INLINE uchar pixel_at(const struct rows *rows, int row, long place, uint replaced)
{
    return MASKED(rows->x[row][place], replaced | rows->replaced[row], rows->source.constant_value);
}

INLINE bool is_written(const struct rows *rows, int row, int output)
{
    return row < rows->band.rows && rows->wanted >> output & 1;
}

INLINE __global BITS(TO) * y_at(const struct rows *rows, int output, int row, long place)
{
    return rows->y[output] + row * ROW_STRIDE(rows->walk, OF_Y + output) + place;
}

/* For tails and for any strides. Only the first pixel of each vector is used. */
INLINE void filter_column(const struct rows *rows, int column SCALARS(TAKE))
{
    const long stride = COLUMN_STRIDE(rows->walk, OF_X);
    const struct sides sides = sides_of(rows, column, 1);
    pixels kept[READ_ROWS][KEPT], results[OUTPUTS];
    FOR_EACH(row, READ_ROWS)
        across(EACH(pixel_at(rows, row, sides.left * stride, sides.left_replaced)),
               EACH(pixel_at(rows, row, column * stride, 0)),
               EACH(pixel_at(rows, row, sides.right * stride, sides.right_replaced)),
               kept[row] SCALARS(PASS));
    FOR_EACH(row, BAND) {
        down(kept[row], kept[row + 1], kept[row + 2], results SCALARS(PASS));
        FOR_EACH(i, OUTPUTS)
            if (is_written(rows, row, i))
                *y_at(rows, i, row, column * COLUMN_STRIDE(rows->walk, OF_Y + i)) =
                    (BITS(TO))FIRST(results[i]);
    }
}

#if WIDTH > 1
/* A GPU waits for memory only once, as all is loaded before anything is stored. */
INLINE void store_vectors(const struct rows *rows, int column,
                          pixels kept[READ_ROWS][KEPT] SCALARS(TAKE))
{
    pixels results[OUTPUTS];
    FOR_EACH(row, BAND) {
        down(kept[row], kept[row + 1], kept[row + 2], results SCALARS(PASS));
        FOR_EACH(i, OUTPUTS)
            if (is_written(rows, row, i))
                STORE(TO, y_at(rows, i, row, column), PACK(TO, GLUE(to_, TO)(results[i])));
    }
}

INLINE void filter_vector(const struct rows *rows, int column SCALARS(TAKE))
{
    const struct sides sides = sides_of(rows, column, WIDTH);
    pixels kept[READ_ROWS][KEPT];
    FOR_EACH(row, READ_ROWS) {
        const pixels middle =
            from_bytes(MASKED(LOAD(u8, rows->x[row] + column), (RAW(u8))rows->replaced[row],
                              SAME_BYTES(rows->source.constant_value)));
        across(left_of(middle, pixel_at(rows, row, sides.left, sides.left_replaced)), middle,
               right_of(middle, pixel_at(rows, row, sides.right, sides.right_replaced)),
               kept[row] SCALARS(PASS));
    }
    store_vectors(rows, column, kept SCALARS(PASS));
}

/* Where it needs no border, a CPU would rather load a vector again one place over than shift it. */
INLINE void filter_inner_vector(const struct rows *rows, int column SCALARS(TAKE))
{
    pixels kept[READ_ROWS][KEPT];
    FOR_EACH(row, READ_ROWS) {
        __global const uchar *x = rows->x[row] + column;
        across(from_bytes(LOAD(u8, x - 1)), from_bytes(LOAD(u8, x)), from_bytes(LOAD(u8, x + 1)),
               kept[row] SCALARS(PASS));
    }
    store_vectors(rows, column, kept SCALARS(PASS));
}

#define ROWS_IN_VECTORS(type, p, walk, which) \
    (IN_VECTORS(type, p, COLUMN_STRIDE(walk, which)) && CAN_LOAD(type, p + ROW_STRIDE(walk, which)))

/* Gives the number of columns that it has done. A CPU's last vector may overlap the one before. */
INLINE int filter_vectors(const struct rows *rows, struct place place SCALARS(TAKE))
{
    bool whole = rows->band.columns >= WIDTH && ROWS_IN_VECTORS(u8, rows->x[0], rows->walk, OF_X);
    FOR_EACH(i, OUTPUTS)
        whole = whole && ROWS_IN_VECTORS(TO, rows->y[i], rows->walk, OF_Y + i);
    const int end = !whole ? 0 : ALIGNED ? rows->band.columns & -WIDTH : rows->band.columns;
    const int last = end - WIDTH;
    const bool has_inner = !ALIGNED && !(rows->replaced[0] | rows->replaced[READ_ROWS - 1]);
    for (int column = place.lane * WIDTH; column < end; column += place.lanes * WIDTH) {
        for (; has_inner && column > 0 && column < last; column += WIDTH)
            filter_inner_vector(rows, column SCALARS(PASS));
        filter_vector(rows, min(column, last) SCALARS(PASS));
    }
    return end;
}
#endif

#if OUTPUTS == 2
KERNEL void neighbourhood(const struct walk walk, __global const uchar *x, __global BITS(TO) * y,
                          __global BITS(TO) * second, SOURCE_ARGUMENTS,
                          const int wanted SCALARS(TAKE))
{
    struct rows rows = {&walk, SOURCE, .y = {y, second}, .wanted = wanted};
#else
KERNEL void neighbourhood(const struct walk walk, __global const uchar *x, __global BITS(TO) * y,
                          SOURCE_ARGUMENTS SCALARS(TAKE))
{
    struct rows rows = {&walk, SOURCE, .y = {y}, .wanted = 1};
#endif
    const struct place place = find_place(&walk);
    if (place.idle)
        return;
    const struct band band = rows.band = find_band(&walk, place);
    FOR_EACH(i, READ_ROWS) {
        const long row = band.top + i - 1, nearest = min(max(row, 0L), height - 1);
        rows.x[i] = x + band.start[OF_X] + nearest * ROW_STRIDE(&walk, OF_X) +
                    band.left * COLUMN_STRIDE(&walk, OF_X);
        rows.replaced[i] = -(has_constant && row != nearest);
    }
    FOR_EACH(i, OUTPUTS)
        rows.y[i] += band.start[OF_Y + i] + band.top * ROW_STRIDE(&walk, OF_Y + i) +
                     band.left * COLUMN_STRIDE(&walk, OF_Y + i);

    int tail = 0;
#if WIDTH > 1
    tail = filter_vectors(&rows, place SCALARS(PASS));
#endif
    for (int column = tail + place.lane; TAILS && column < band.columns; column += place.lanes)
        filter_column(&rows, column SCALARS(PASS));
}
