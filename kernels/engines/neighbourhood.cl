/* The engine of the 3x3 filters: it owns borders, layouts, vectors and tails. A filter works along
 * each row first, so that a row's work serves the three results that need it. It includes this file
 * having defined
 *
 *   TO, OUTPUTS  the type of its outputs, and whether there are 1 or 2
 *   KEPT         how many vectors it keeps of a row
 *   SCALARS(X)   X(name) for each int argument
 *
 * and then writes ACROSS { ... }, which makes kept[] of the pixels `left`, `middle` and `right`, and
 * DOWN { ... }, which makes results[] of what was kept `above`, `level` and `below`. */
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

/* A band's rows, each at its first column. The constant takes the place of a row that is `outside`,
 * which is read from the nearest one. */
struct rows {
    const struct walk *walk;
    struct source source;
    struct band band;
    __global const uchar *x[READ_ROWS];
    bool outside[READ_ROWS];
    __global BITS(TO) * y[OUTPUTS];
    int wanted; /* a bit for each output */
};

/* Where the two neighbours of some columns are read, and whether the constant replaces them. */
struct sides {
    long left, right;
    bool left_outside, right_outside;
};

INLINE struct sides sides_of(const struct rows *rows, int column, int count)
{
    const bool first = rows->band.left + column == 0;
    const bool last = rows->band.left + column + count == rows->source.width;
    return (struct sides){column - !first, column + count - last,
                          first && rows->source.has_constant, last && rows->source.has_constant};
}

INLINE uchar pixel_at(const struct rows *rows, int row, long place, bool outside)
{
    const uchar value = rows->x[row][place];
    return outside || rows->outside[row] ? rows->source.constant_value : value;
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
        across(EACH(pixel_at(rows, row, sides.left * stride, sides.left_outside)),
               EACH(pixel_at(rows, row, column * stride, false)),
               EACH(pixel_at(rows, row, sides.right * stride, sides.right_outside)),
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
INLINE pixels pixels_at(const struct rows *rows, int row, RAW(u8) loaded)
{
    return from_bytes(rows->outside[row] ? SAME_BYTES(rows->source.constant_value) : loaded);
}

/* All is loaded before anything is stored, so that a GPU waits for memory only once. Between the
 * ends of its rows, a CPU would rather load a vector again one place over than shift it. */
INLINE void filter_vector(const struct rows *rows, int column SCALARS(TAKE))
{
    const struct sides sides = sides_of(rows, column, WIDTH);
    const bool reloads = !ALIGNED && sides.right - sides.left == WIDTH + 1;
    RAW(u8) loaded[READ_ROWS];
    pixels kept[READ_ROWS][KEPT], results[OUTPUTS];
    FOR_EACH(row, READ_ROWS)
        loaded[row] = LOAD(u8, rows->x[row] + column);
    if (reloads) {
        FOR_EACH(row, READ_ROWS)
            across(pixels_at(rows, row, LOAD(u8, rows->x[row] + column - 1)),
                   pixels_at(rows, row, loaded[row]),
                   pixels_at(rows, row, LOAD(u8, rows->x[row] + column + 1)),
                   kept[row] SCALARS(PASS));
    } else {
        FOR_EACH(row, READ_ROWS) {
            const pixels middle = pixels_at(rows, row, loaded[row]);
            across(left_of(middle, pixel_at(rows, row, sides.left, sides.left_outside)), middle,
                   right_of(middle, pixel_at(rows, row, sides.right, sides.right_outside)),
                   kept[row] SCALARS(PASS));
        }
    }
    FOR_EACH(row, BAND) {
        down(kept[row], kept[row + 1], kept[row + 2], results SCALARS(PASS));
        FOR_EACH(i, OUTPUTS)
            if (is_written(rows, row, i))
                STORE(TO, y_at(rows, i, row, column), PACK(TO, GLUE(to_, TO)(results[i])));
    }
}

#define ROWS_IN_VECTORS(type, p, walk, which) \
    (IN_VECTORS(type, p, COLUMN_STRIDE(walk, which)) && CAN_LOAD(type, p + ROW_STRIDE(walk, which)))

/* Gives the number of columns that it has done. A CPU ends with a vector that overlaps the last. */
INLINE int filter_vectors(const struct rows *rows, struct place place SCALARS(TAKE))
{
    bool whole = rows->band.columns >= WIDTH && ROWS_IN_VECTORS(u8, rows->x[0], rows->walk, OF_X);
    FOR_EACH(i, OUTPUTS)
        whole = whole && ROWS_IN_VECTORS(TO, rows->y[i], rows->walk, OF_Y + i);
    const int end = !whole ? 0 : ALIGNED ? rows->band.columns & -WIDTH : rows->band.columns;
    for (int column = place.lane * WIDTH; column < end; column += place.lanes * WIDTH)
        filter_vector(rows, min(column, end - WIDTH) SCALARS(PASS));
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
        rows.outside[i] = has_constant && row != nearest;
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
