#include "validation/shrink/axes.h"

static void add_axis(struct axes *axes, struct axis axis)
{
    for (int i = 0; i < axes->count; i++)
        if (axes->at[i].back == axis.back && axes->at[i].length == axis.length)
            return;
    axes->at[axes->count++] = axis;
}

struct axes axes_of(const struct test_case *c)
{
    struct axes axes = {0};
    for (int back = TW_MAX_RANK; back-- > 0;)
        for (int i = 0; i < c->tensor_count; i++) {
            const tw_desc *desc = &c->tensors[i].desc;
            if (has_own_shape(c, i) && back < desc->rank && desc->shape[desc->rank - 1 - back] > 1)
                add_axis(&axes, (struct axis){back, desc->shape[desc->rank - 1 - back]});
        }
    axes.aligned = axes.count;
    for (int i = 0; i < axes.aligned; i++)
        for (int other = 0; other < i; other++)
            if (axes.at[other].length == axes.at[i].length)
                add_axis(&axes, (struct axis){ANYWHERE, axes.at[i].length});
    return axes;
}

int64_t place_of_fault(const struct search *search, struct axis axis)
{
    const struct shape *wrong = &search->wrong;
    const struct ranges *window = &search->best.window;
    const int back = axis.back == ANYWHERE ? 0 : axis.back;
    const int64_t place = back < wrong->rank     ? wrong->at[wrong->rank - 1 - back]
                          : back < window->count ? window->box.begin[window->count - 1 - back]
                                                 : 0;
    return place >= 0 && place < axis.length ? place : 0;
}

void keep_part(struct draft *draft, struct axis axis, int64_t begin, int64_t count)
{
    begin = begin < 0 ? 0 : begin > axis.length - count ? axis.length - count : begin;
    draft_cut(draft, axis, (struct cut){.begin = begin, .count = count});
}
