/* A strip is up to a vector of neighbouring columns, along the innermost axis. The host defines
 * SLIDING as 0 if there is one tap and no padding, as 2 if the product may be transposed, and else
 * as 1. */
#ifndef KERNELS_PRODUCT_STRIPS_CL
#define KERNELS_PRODUCT_STRIPS_CL

#include "kernels/common/vector.cl"
#include "kernels/product/geometry.h"

#define AXES (SLIDING ? PRODUCT_AXES : 1)

struct strip {
    long right, y;       /* offsets; right's is that of the image */
    long column;         /* the first one's place on the innermost axis */
    long position[AXES]; /* that its first tap meets */
    int count;           /* 0 past the last strip */
};

INLINE long parts_of(long length, long part)
{
    return (length + part - 1) / part;
}

/* Takes the lowest digit off a number. Division is slow on a GPU, and the last digit needs none. */
INLINE long take_digit(long *number, long base)
{
    const long rest = *number < base ? 0 : *number / base, digit = *number - rest * base;
    *number = rest;
    return digit;
}

INLINE long count_strips(const struct product *p, int width)
{
    long count = parts_of(p->axis[0].places, width) * p->images;
    for (int i = 1; i < AXES; i++)
        count *= p->axis[i].places;
    return count;
}

INLINE struct strip find_strip(const struct product *p, long number, int width)
{
    struct strip strip = {0};
    FOR_EACH(i, AXES) {
        const struct product_axis axis = p->axis[i];
        const int together = i ? 1 : width;
        const long place = take_digit(&number, parts_of(axis.places, together)) * together;
        strip.position[i] = axis.first + place * axis.step;
        strip.y += place * axis.y;
        if (!i)
            strip.column = place;
    }
    strip.right = number * p->right_image;
    strip.y += number * p->y_image;
    if (number < p->images)
        strip.count = (int)min(p->axis[0].places - strip.column, (long)width);
    return strip;
}

struct tap {
    long at[AXES];
};

INLINE void next_tap(const struct product *p, struct tap *tap)
{
    bool carry = true;
    FOR_EACH(i, AXES) {
        tap->at[i] += carry;
        carry = i < AXES - 1 && tap->at[i] == p->axis[i].taps;
        if (carry)
            tap->at[i] = 0;
    }
}

#define FOR_EACH_TAP(p) \
    for (struct tap tap = {{0}}; tap.at[AXES - 1] < (SLIDING ? (p)->axis[AXES - 1].taps : 1); \
         next_tap(p, &tap))

/* Where a strip's tap lies in the two operands. Only its columns from `begin` to `end` meet right,
 * which they do `stride` apart. */
struct meeting {
    long left, right, stride;
    int begin, end;
};

/* How many of a vector's columns lie less than `distance` from its first. */
INLINE int columns_within(long distance, long step)
{
    return distance <= 0 ? 0 : distance > (WIDTH - 1) * step ? WIDTH : (int)parts_of(distance, step);
}

INLINE struct meeting meet(const struct product *p, const struct strip *strip, struct tap tap)
{
    struct meeting meeting = {0, strip->right, p->axis[0].step * p->axis[0].right, 0, strip->count};
    FOR_EACH(i, AXES) {
        const struct product_axis axis = p->axis[i];
        const long position = strip->position[i] + tap.at[i] * axis.gap;
        meeting.left += tap.at[i] * axis.left;
        meeting.right += position * axis.right;
        if (SLIDING && !i) {
            meeting.begin = columns_within(-position, axis.step);
            meeting.end = min(meeting.end, columns_within(axis.length - position, axis.step));
        } else if (SLIDING && (position < 0 || position >= axis.length)) {
            meeting.end = 0;
        }
    }
    return meeting;
}

/* The places of a transposed product that are `step` apart are a phase. They share their taps, and
 * so are a plain product, with no term wasted on the gaps between right's elements. This takes the
 * phase off the number of a part, and moves the starts of left and y to it. */
INLINE void enter_phase(struct product *p, long *part, long start[WALK_OPERANDS])
{
    bool tapless = false;
    FOR_EACH(i, AXES) {
        struct product_axis *axis = &p->axis[i];
        const long step = axis->step, period = axis->period, tries = min(period, axis->taps);
        const long phase = take_digit(part, min(step, axis->places));
        long tap = 0, spread = axis->first + phase;
        for (; tap < tries && spread % step; tap++)
            spread -= axis->gap;
        tapless |= tap == tries;
        start[PRODUCT_LEFT] += tap * axis->left;
        start[PRODUCT_Y] += phase * axis->y;
        axis->places = parts_of(axis->places - phase, step);
        axis->first = spread / step;
        axis->taps = parts_of(axis->taps - tap, period);
        axis->gap = -axis->gap * period / step;
        axis->left *= period;
        axis->y *= step;
        axis->step = 1;
    }
    if (tapless)
        p->axis[AXES - 1].taps = 0;
}

#endif
