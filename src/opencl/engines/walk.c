#include "src/opencl/engines/shared.h"

static bool goes_inside(const twi_step *step, const twi_operand *by, int axis, int other)
{
    return step->shape[axis] > 1 &&
           (step->shape[other] == 1 || by->strides[axis] < by->strides[other]);
}

void twi_order_axes(twi_step *step, int count, const twi_operand *by)
{
    for (int i = 0; i < step->rank; i++) {
        const int axis = step->rank - 1 - i;
        int at = i;
        for (; i < count && at > 0 && goes_inside(step, by, axis, step->order[at - 1]); at--)
            step->order[at] = step->order[at - 1];
        step->order[at] = axis;
    }
}

static bool continues(const twi_step *step, const struct walk *walk, int axis)
{
    const int64_t last = walk->rank - 1;
    for (int i = 0; i < step->operand_count; i++)
        if ((uint64_t)step->operands[i].strides[axis] !=
            (uint64_t)walk->operand[i].stride[last] * (uint64_t)walk->shape[last])
            return false;
    return true;
}

/* The innermost axis stays even at length 1, as the kernel was built for its strides. */
static void add_axis(const twi_step *step, struct walk *walk, int axis, int64_t length,
                     bool may_merge)
{
    if (walk->rank && length == 1)
        return;
    if (walk->rank && may_merge && continues(step, walk, axis)) {
        walk->shape[walk->rank - 1] *= length;
        return;
    }
    for (int i = 0; i < step->operand_count; i++)
        walk->operand[i].stride[walk->rank] = step->operands[i].strides[axis];
    walk->shape[walk->rank++] = length;
}

void twi_lay_walk(const twi_step *step, const tw_box *box, int row_rank, twi_launch *launch)
{
    *launch = (twi_launch){.step = step, .kernel = &step->kernel, .walk.shape = {1}};
    struct walk *walk = &launch->walk;
    for (int i = 0; i < step->operand_count; i++) {
        walk->operand[i].offset = step->operands[i].offset;
        for (int axis = 0; axis < step->rank; axis++)
            walk->operand[i].offset += box->begin[axis] * step->operands[i].strides[axis];
    }

    int64_t lengths[TW_MAX_RANK] = {0};
    bool empty_rows = false;
    for (int i = 0; i < step->rank; i++) {
        lengths[i] = box->end[step->order[i]] - box->begin[step->order[i]];
        empty_rows |= lengths[i] == 0;
    }
    for (int i = 0; i < row_rank; i++)
        add_axis(step, walk, step->order[i], empty_rows ? i > 0 : lengths[i], true);
    walk->row_axes = row_rank ? walk->rank : 1;
    for (int i = row_rank; i < step->rank; i++)
        add_axis(step, walk, step->order[i], lengths[i], !row_rank || walk->rank > walk->row_axes);

    walk->length = walk->rows = 1;
    for (int axis = 0; axis < walk->rank; axis++)
        *(axis < walk->row_axes ? &walk->length : &walk->rows) *= walk->shape[axis];
    walk->end = walk->length;
}

tw_box twi_step_box(const twi_step *step)
{
    tw_box box = {0};
    for (int axis = 0; axis < step->rank; axis++)
        box.end[axis] = step->shape[axis];
    return box;
}

struct walk twi_whole_walk(const twi_step *step, int row_rank)
{
    const tw_box all = twi_step_box(step);
    twi_launch launch;
    twi_lay_walk(step, &all, row_rank, &launch);
    return launch.walk;
}

bool twi_rows_start_aligned(const struct walk *walk, int operand, int64_t column, int64_t width)
{
    int64_t places = walk->operand[operand].offset + column;
    for (int axis = 1; axis < walk->rank; axis++)
        places |= walk->operand[operand].stride[axis];
    return places % width == 0;
}

void twi_lay_rows(const twi_step *step, const tw_box *window, twi_launch *launch)
{
    const int last = step->rank - 1;
    tw_box rows = *window;
    rows.begin[last] = 0;
    rows.end[last] = step->shape[last];
    twi_lay_walk(step, &rows, 1, launch);
    launch->walk.begin = window->begin[last];
    launch->walk.end = window->end[last];
}

int twi_lanes_log2(const twi_variant *variant, int64_t length, int vectors)
{
    int log2 = 0;
    while (1 << log2 < variant->group && (int64_t)(variant->width * vectors) << log2 < length)
        log2++;
    return log2;
}

twi_deal twi_usual_deal(const twi_variant *variant, int64_t length)
{
    twi_deal deal = {.lanes_log2 = twi_lanes_log2(variant, length, variant->unroll)};
    const int64_t tile = twi_tile(variant, deal.lanes_log2);
    deal.part_length = twi_min(tile * variant->turns, twi_round_up(length, tile));
    deal.parts = twi_ceil_div(length, deal.part_length);
    return deal;
}
