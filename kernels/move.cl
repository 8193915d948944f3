/* Writes the rows of y from wherever a view says that they come. Vectors are cut where y is
 * aligned, whatever that makes of x.
 *
 * In place x and y are aligned alike, so the work-item that writes an element is the only one to
 * read it. */
#include "kernels/engines/view.cl"

typedef RAW(T) elements;

/* An axis of x, as y sees it. Of its `count` elements, those from `low` to `high` are kept. */
struct line {
    long count, period, low, high;
    int border;
};

struct cursor {
    long phase, laps;
};

INLINE struct cursor advance(struct cursor at, long by, long period)
{
    at.phase += by;
    if (at.phase >= period) {
        const long laps = at.phase / period;
        at.phase -= laps * period;
        at.laps += laps;
    }
    return at;
}

INLINE bool keeps(struct line line, long phase, int count)
{
    return phase >= line.low && phase + count <= line.high;
}

INLINE bool is_filled(struct line line, long phase)
{
    return line.border == BORDER_CONSTANT && !keeps(line, phase, 1);
}

/* The index in x of a phase that is not filled in. */
INLINE long source(struct line line, long phase)
{
    if (line.border == BORDER_REFLECT)
        return min(phase, line.period - phase);
    return max(min(phase, line.count - 1), 0L);
}

#define LINE(axis) \
    (struct line){ALONG(axis, COUNT), ALONG(axis, PERIOD), .high = ALONG(axis, COUNT), \
                  .border = border}
#define CURSOR(axis, index) \
    advance((struct cursor){.phase = ALONG(axis, FIRST)}, index, ALONG(axis, PERIOD))

/* Like `locate`, but x follows the phases. False if the whole row is filled in. */
INLINE bool locate_row(const struct walk *walk, int border, long run, long start[VIEW_FIRST])
{
    bool kept = true;
    FOR_EACH(i, VIEW_FIRST)
        start[i] = walk->operand[i].offset;
#if GROUP > 1
    UNROLLED
#endif
    for (int axis = 1; axis < WALK_AXES; axis++) {
        if (axis >= (int)walk->rank)
            break;
        const struct cursor digit = advance((struct cursor){0}, run, walk->shape[axis]);
        const long phase = CURSOR(axis, digit.phase).phase;
        kept &= !is_filled(LINE(axis), phase);
        FOR_EACH(i, VIEW_FIRST)
            start[i] += (i == VIEW_X ? source(LINE(axis), phase) : digit.phase) *
                        walk->operand[i].stride[axis];
        run = digit.laps;
    }
    return kept;
}

#if ALIGNED

/* How many elements lie before this one in its aligned vector. */
#define LEAD(p) ((int)((uintptr_t)(p) / sizeof(element) % WIDTH))

/* The vector that starts `lead` elements into two aligned ones. The device is little-endian. */
INLINE elements realign(elements first, elements second, int lead)
{
    const int bytes = lead * (int)sizeof(element);
    const uint4 a = as_uint4(first), b = as_uint4(second);
    uint8 words = bytes & 8 ? (uint8)(a.hi, b, b.hi) : (uint8)(a, b);
    if (bytes & 4)
        words = words.s12345670;
    const uint4 moved = convert_uint4(upsample(words.s1234, words.lo) >> (bytes % 4 * CHAR_BIT));
    return GLUE(as_, RAW(T))(moved);
}

#else

#define LEAD(p) 0
#define realign(first, second, lead) (first)

#endif

#define REPEATED(bits) PACK(T, (VECTOR(element))(bits))

/* A vector whose elements are any distance apart, and that may run on into the next period. */
INLINE elements collect(__global const element *x, long stride, long lap, long count, long phase)
{
    ELEMENTS(element) bits;
    FOR_EACH(i, WIDTH) {
        bits.at[i] = *x;
        x += stride;
        if (++phase == count) {
            phase = 0;
            x += lap - count * stride;
        }
    }
    return PACK(T, bits.all);
}

#define LAP walk->operand[VIEW_PERIOD].offset
#define IN_X(at, index) (x + (at).laps * LAP + (index) * ALONG(0, X))

#define MOVE_ELEMENTS(begin, end) \
    for (long i = begin; TAILS && i < min(end, walk->length); i++) { \
        const struct cursor here = CURSOR(0, i); \
        y[i * ALONG(0, Y)] = is_filled(line, here.phase) \
                                 ? FILLER(start[VIEW_ZEROS] + i * ALONG(0, ZEROS)) \
                                 : *IN_X(here, source(line, here.phase)); \
    }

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
        const ulong choice = choice_of(read_index(indices, index_bytes, start[VIEW_INDICES]), choices);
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

    const int pitch = place.lanes * WIDTH;
    const long head = -LEAD(y) & (WIDTH - 1);
    const long begin = head + place.part * walk->part_length + place.lane * WIDTH;
    const long end = min(head + (place.part + 1) * walk->part_length, walk->length);
#if WIDTH == 1
    for (long column = begin; column < end; column += pitch)
        MOVE_ELEMENTS(column, column + 1)
#else
    struct cursor at = CURSOR(0, begin);
    FOR_EACH_TURN(long, begin, pitch, end) {
        /* All the loads start before the first is used. */
        elements low[UNROLL], high[UNROLL];
        int leads[UNROLL] = {0};
        uint rest = 0; /* a bit for each vector that must go element by element */
        FOR_EACH(turn, UNROLL) {
            __global const element *from = IN_X(at, at.phase);
            const bool inside = keeps(line, at.phase, WIDTH);
            const int lead = LEAD(from);
            if (first + turn * pitch + WIDTH > end || ALONG(0, Y) != 1) {
                rest |= 1 << turn;
            } else if (inside && ALONG(0, X) == 1 && at.phase >= lead &&
                       at.phase - lead + (lead ? 2 * WIDTH : WIDTH) <= line.count) {
                PREFETCH((uintptr_t)from + AHEAD);
                low[turn] = LOAD(T, from - lead);
                if (lead)
                    high[turn] = LOAD(T, from - lead + WIDTH);
                leads[turn] = lead;
            } else if (inside && !ALONG(0, X)) {
                low[turn] = REPEATED(*from);
            } else if (border == BORDER_CONSTANT && !ALONG(0, ZEROS) &&
                       (at.phase + WIDTH <= line.low || at.phase >= line.high)) {
                low[turn] = REPEATED(FILLER(start[VIEW_ZEROS]));
            } else if (TAILS && (inside || border == BORDER_WRAP)) {
                low[turn] = collect(from, ALONG(0, X), LAP, line.count, at.phase);
            } else {
                rest |= 1 << turn;
            }
            at = advance(at, pitch, line.period);
        }
        FOR_EACH(turn, UNROLL) {
            if (!(rest >> turn & 1))
                STORE(T, y + first + turn * pitch,
                      leads[turn] ? realign(low[turn], high[turn], leads[turn]) : low[turn]);
        }
        for (long column = first; rest; rest >>= 1, column += pitch)
            if (rest & 1)
                MOVE_ELEMENTS(column, column + WIDTH)
    }
    if (begin == head)
        MOVE_ELEMENTS(0, head)
#endif
}

/* lint: 8 -DT=u16 */
/* lint: 2 -DT=s64 */
