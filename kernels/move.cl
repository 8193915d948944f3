/* Writes the rows of y from wherever a view says that they come.
 *
 * In place x and y are aligned alike, so the work-item that writes an element is the only one to
 * read it. */
#include "kernels/engines/line.cl"

/* A row of y, and where it comes from. */
struct row {
    struct line line;
    long first; /* the phase of column 0 */
    __global const element *x;
    __global element *y;
    __global const float *zeros; /* if `has_zeros` */
    long x_stride, y_stride, zeros_stride, lap;
    int has_zeros;
    long constant_bits;
};

INLINE struct cursor cursor_at(const struct row *row, long column)
{
    return advance((struct cursor){.phase = row->first}, column, row->line.period);
}

INLINE __global const element *in_x(const struct row *row, long laps, long index)
{
    return row->x + laps * row->lap + index * row->x_stride;
}

INLINE element filler(const struct row *row, long column)
{
    return filler_of(row->has_zeros, row->zeros, column * row->zeros_stride, row->constant_bits);
}

INLINE void move_element(const struct row *row, struct cursor at, long column)
{
#if TAILS
    row->y[column * row->y_stride] = is_filled(row->line, at.phase)
                                         ? filler(row, column)
                                         : *in_x(row, at.laps, source(row->line, at.phase));
#endif
}

#if WIDTH > 1

#define REPEATED(bits) PACK(T, (VECTOR(element))(bits))

/* A vector whose elements are any distance apart, and that may run on into the next period. */
INLINE elements collect(const struct row *row, struct cursor at)
{
    ELEMENTS(element) bits;
    __global const element *x = in_x(row, at.laps, at.phase);
    FOR_EACH(i, WIDTH) {
        bits.at[i] = *x;
        x += row->x_stride;
        if (++at.phase == row->line.count) {
            at.phase = 0;
            x += row->lap - row->line.count * row->x_stride;
        }
    }
    return PACK(T, bits.all);
}

/* The ways to a whole vector other than to load it. Returns for how many columns it holds, which
 * is under WIDTH if there is none. */
INLINE long make_vector(const struct row *row, struct cursor at, elements *vector)
{
    const struct line line = row->line;
    const bool inside = keeps(line, at.phase, WIDTH);
    if (inside && !row->x_stride) {
        *vector = REPEATED(*in_x(row, at.laps, 0));
        return line.high - at.phase;
    }
    if (is_filled(line, at.phase) && !row->zeros_stride) {
        *vector = REPEATED(filler(row, 0));
        return at.phase < line.high ? line.low - at.phase : LONG_MAX;
    }
    if (!TAILS || !(inside || line.border == BORDER_WRAP))
        return 0;
    *vector = collect(row, at);
    return WIDTH;
}

#define IS_RUN(at) (row->x_stride == 1 && keeps(row->line, (at).phase, WIDTH))

#endif

/* Each variant's move_part takes `size` columns from `begin`, of a row of `length`. */
#if WIDTH == 1

INLINE void move_part(const struct row *row, struct place place, long begin, long size, long length)
{
    const long end = min(begin + size, length);
    for (long column = begin + place.lane; column < end; column += place.lanes)
        move_element(row, cursor_at(row, column), column);
}

#elif !ALIGNED

/* A CPU has one lane, which takes as long a run as it finds. The last vectors overlap. */
INLINE void move_part(const struct row *row, struct place place, long begin, long size, long length)
{
    const long end = min(begin + size, length);
    struct cursor at = cursor_at(row, begin);
    for (long column = begin, run; column < end; column += run) {
        __global const element *from = in_x(row, at.laps, at.phase);
        __global element *to = row->y + column;
        elements vector;
        const bool loads = IS_RUN(at);
        run = row->y_stride != 1 ? 0
              : loads            ? row->line.high - at.phase
                                 : make_vector(row, at, &vector);
        run = min(run, end - column);
        if (run < WIDTH) {
            move_element(row, at, column);
            run = 1;
        } else {
            for (long done = 0; done != run;) {
                const long offset = min(done, run - WIDTH);
                if (loads) {
                    PREFETCH((uintptr_t)&from[offset] + AHEAD);
                    vector = LOAD(T, from + offset);
                }
                STORE(T, to + offset, vector);
                done = offset + WIDTH;
            }
        }
        at = advance(at, run, row->line.period);
    }
}

#else

#include "kernels/engines/realign.cl"

/* Takes those of a lane's next vectors that are made alike, and says how far on the rest start. */
INLINE int move_vectors(const struct row *row, struct cursor at, long column, int pitch, int left)
{
    __global const element *from = in_x(row, at.laps, at.phase);
    __global element *to = row->y + column;
    const int lead = LEAD(from);
    /* Both of the aligned vectors that one lies in must be x's. */
    const long loadable = row->line.count - at.phase - (-lead & (WIDTH - 1));
    int taken = 0;
    if (IS_RUN(at) && at.phase >= lead && loadable >= WIDTH) {
        const int reach = (int)min(min(loadable, row->line.high - at.phase), (long)left);
        /* All the loads start before the first is used. Left unset, these would hold their
         * registers through the whole kernel. */
        elements low[UNROLL] = {0}, high[UNROLL] = {0};
        FOR_EACH(turn, UNROLL) {
            if (turn * pitch + WIDTH <= reach) {
                low[turn] = LOAD(T, from + turn * pitch - lead);
                if (lead)
                    high[turn] = LOAD(T, from + turn * pitch - lead + WIDTH);
            }
        }
        FOR_EACH(turn, UNROLL) {
            if (turn * pitch + WIDTH <= reach) {
                if (lead)
                    low[turn] = realign(low[turn], high[turn], lead);
                STORE(T, to + turn * pitch, low[turn]);
                taken += pitch;
            }
        }
        return taken;
    }
    elements vector;
    const int reach = (int)min(make_vector(row, at, &vector), (long)left);
    for (; taken + WIDTH <= reach; taken += pitch)
        STORE(T, to + taken, vector);
    if (taken)
        return taken;
    _Pragma("unroll 1")
    for (int i = 0; i < WIDTH; i++)
        move_element(row, advance(at, i, row->line.period), column + i);
    return pitch;
}

/* Vectors are cut where y is aligned, whatever that makes of x. They lie between `head` and `tail`,
 * and the other columns are dealt out one by one. */
INLINE void move_part(const struct row *row, struct place place, long begin, long size, long length)
{
    const long unaligned = -LEAD(row->y) & (WIDTH - 1);
    const long head = row->y_stride == 1 ? min(unaligned, length) : length;
    const long tail = head + ((length - head) & -WIDTH);
    const int end = (int)min(size, max(tail - head - begin, 0L));
    struct cursor at = cursor_at(row, head + begin + place.lane * WIDTH);
    for (int column = place.lane * WIDTH, taken; column < end; column += taken) {
        taken = move_vectors(row, at, head + begin + column, place.lanes * WIDTH, end - column);
        at = advance(at, taken, row->line.period);
    }
    const long others = min(begin + size, length - (tail - head));
    for (long i = begin + place.lane; i < others; i += place.lanes) {
        const long column = i < head ? i : i - head + tail;
        move_element(row, cursor_at(row, column), column);
    }
}

#endif

KERNEL void move(VIEW_ARGUMENTS, const int border)
{
    const struct walk *walk = &passed;
    const struct place place = find_place(walk);
    if (place.idle)
        return;
    long start[VIEW_FIRST];
    bool kept = locate_row(walk, border, place.row, start);
    x += start[VIEW_X];
    y += start[VIEW_Y];
    if (index_bytes) {
        const long index = read_index(indices, index_bytes, start[VIEW_INDICES]);
        const ulong choice = choice_of(index, choices);
        kept = choice < (ulong)choices;
        if (kept)
            x += (long)choice * choice_stride;
    }

    /* The diagonal's slope along a row is 1, -1 or 0. */
    struct line line = LINE(0);
    if (ALONG(0, DIAGONAL) == 1)
        line.low = -start[VIEW_DIAGONAL];
    else if (ALONG(0, DIAGONAL))
        line.high = start[VIEW_DIAGONAL] + 1;
    else if (!kept || start[VIEW_DIAGONAL] < 0)
        line.high = LONG_MIN;

    const struct row row = {line, ALONG(0, FIRST), x, y, zeros + start[VIEW_ZEROS],
                            ALONG(0, X), ALONG(0, Y), ALONG(0, ZEROS),
                            walk->operand[VIEW_PERIOD].offset, has_zeros, constant_bits};
    move_part(&row, place, place.part * walk->part_length, walk->part_length, walk->length);
}

/* lint: 8 -DT=u16 */
/* lint: 2 -DT=s64 */
