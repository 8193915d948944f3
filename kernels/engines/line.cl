/* Following the axes of a view, along which x may end or repeat. view.h says what a phase is. */
#ifndef KERNELS_LINE_CL
#define KERNELS_LINE_CL

#include "kernels/engines/view.cl"

/* An axis of x, as y sees it. Of its `count` elements, those from `low` to `high` are kept. `high`
 * is never above `count`. */
struct line {
    long count, period, low, high;
    int border;
};

struct cursor {
    long phase, laps;
};

/* Where so many steps from phase 0 lead. Division is slow on a GPU, and most need none. */
INLINE struct cursor wind(long steps, long period)
{
    if (steps < period)
        return (struct cursor){.phase = steps};
    const long laps = steps / period;
    return (struct cursor){steps - laps * period, laps};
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
        const struct cursor digit = wind(run, walk->shape[axis]);
        const long phase = wind(ALONG(axis, FIRST) + digit.phase, ALONG(axis, PERIOD)).phase;
        kept &= !is_filled(LINE(axis), phase);
        FOR_EACH(i, VIEW_FIRST)
            start[i] += (i == VIEW_X ? source(LINE(axis), phase) : digit.phase) *
                        walk->operand[i].stride[axis];
        run = digit.laps;
    }
    return kept;
}

#endif
