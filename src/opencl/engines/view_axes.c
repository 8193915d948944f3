/* Cutting, ordering and merging the axes of a view. */
#include <stdlib.h>
#include <string.h>

#include "src/opencl/engines/view.h"

/* A row of this length pays for finding its place. */
enum { LONG_ROW = 256 };

static int64_t period_of(const twi_view_axis *axis, tw_pad_mode border)
{
    const int64_t count = axis->along[VIEW_COUNT];
    return border == TW_PAD_WRAP      ? count
           : border == TW_PAD_REFLECT ? twi_max(2 * count - 2, 1)
                                      : INT64_MAX;
}

/* It comes out plain if it keeps within x. */
static twi_view_axis cut_axis(twi_view *view, twi_view_axis axis, int64_t begin, int64_t end)
{
    const tw_pad_mode border = view->frame.border;
    const int64_t length = end - begin, period = period_of(&axis, border);
    int64_t first = axis.along[VIEW_FIRST] + begin;
    if (period != INT64_MAX)
        first = (first % period + period) % period;
    for (int i = VIEW_Y; i < VIEW_FIRST; i++)
        view->offsets[i] += begin * axis.along[i];
    if (axis.along[VIEW_COUNT] == 1 && border != TW_PAD_CONSTANT) {
        first = axis.along[VIEW_X] = 0;
        axis.along[VIEW_COUNT] = length;
    } else if (first >= 0 && first + length <= axis.along[VIEW_COUNT]) {
        view->offsets[VIEW_X] += first * axis.along[VIEW_X];
        first = 0;
        axis.along[VIEW_COUNT] = length;
    }
    axis.length = length;
    axis.along[VIEW_FIRST] = first;
    return axis;
}

static bool continues(const twi_view_axis *inner, const twi_view_axis *outer, int first_operand)
{
    bool all = twi_is_plain(inner);
    for (int i = first_operand; i < VIEW_FIRST; i++)
        all &= (uint64_t)outer->along[i] == (uint64_t)inner->along[i] * (uint64_t)inner->length;
    return all;
}

/* A reflection or an edge would turn the inner axis round, or repeat only its end. */
static void append_axis(twi_view *simple, const twi_view_axis *axis)
{
    const tw_pad_mode border = simple->frame.border;
    twi_view_axis *inner = &simple->axes[simple->rank - 1];
    if (twi_is_plain(axis) && axis->length == 1)
        return;
    if (continues(inner, axis, VIEW_X) &&
        (twi_is_plain(axis) || border == TW_PAD_CONSTANT || border == TW_PAD_WRAP)) {
        inner->along[VIEW_FIRST] = axis->along[VIEW_FIRST] * inner->length;
        inner->along[VIEW_COUNT] *= axis->along[VIEW_COUNT];
        inner->length *= axis->length;
    } else {
        simple->axes[simple->rank++] = *axis;
    }
}

static int64_t y_order(const twi_view_axis *axis)
{
    return axis->length > 1 ? axis->along[VIEW_Y] : INT64_MAX;
}

twi_view twi_simplify_view(const twi_view *view, const tw_box *box)
{
    int order[TW_MAX_RANK];
    for (int axis = 0; axis < view->rank; axis++) {
        int at = axis;
        for (; at && y_order(&view->axes[axis]) < y_order(&view->axes[order[at - 1]]); at--)
            order[at] = order[at - 1];
        order[at] = axis;
    }
    twi_view simple = *view;
    simple.rank = 1;
    simple.axes[0] = twi_plain_axis(1, 0, 0);
    for (int i = 0; i < view->rank; i++) {
        const twi_view_axis axis =
            cut_axis(&simple, view->axes[order[i]], box->begin[order[i]], box->end[order[i]]);
        if (i)
            append_axis(&simple, &axis);
        else
            simple.axes[0] = axis;
    }
    for (int i = 0; i < simple.rank; i++)
        simple.axes[i].along[VIEW_PERIOD] = period_of(&simple.axes[i], simple.frame.border);
    return simple;
}

bool twi_bring_crossing(twi_view *simple)
{
    twi_view_axis *axes = simple->axes;
    int nearest = 0;
    for (int i = 1; i < simple->rank; i++)
        if (axes[i].along[VIEW_X] &&
            llabs(axes[i].along[VIEW_X]) < llabs(axes[nearest].along[VIEW_X]))
            nearest = i;
    if (!nearest)
        return false;
    const twi_view_axis crossing = axes[nearest];
    memmove(&axes[2], &axes[1], (size_t)(nearest - 1) * sizeof *axes);
    axes[1] = crossing;
    return true;
}

void twi_lengthen_rows(twi_view *simple)
{
    twi_view_axis *axes = simple->axes;
    if (simple->rank < 2 || simple->frame.border != TW_PAD_WRAP || axes[0].length >= LONG_ROW ||
        !twi_is_plain(&axes[1]) || !continues(&axes[0], &axes[1], VIEW_Y))
        return;
    simple->offsets[VIEW_PERIOD] = axes[1].along[VIEW_X];
    axes[0].length *= axes[1].length;
    simple->rank--;
    memmove(&axes[1], &axes[2], (size_t)(simple->rank - 1) * sizeof *axes);
}
