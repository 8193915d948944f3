/* The movements that take parts of a tensor, or join them: slice, split and concat. */
#include <inttypes.h>

#include "src/ops/movement.h"

static int64_t clamp(int64_t value, int64_t least, int64_t most)
{
    value = value < least ? least : value;
    return value > most ? most : value;
}

/* How many of start, start + step, ... come before `end`. */
static int64_t steps_before(int64_t start, int64_t step, int64_t end)
{
    if (step > 0 ? start >= end : start <= end)
        return 0;
    return (end - start - (step > 0 ? 1 : -1)) / step + 1;
}

static tw_status take_range(twi_moved *y, int axis, twi_range range, tw_error *error)
{
    const int64_t begin = y->valid.begin[axis], end = y->valid.end[axis];
    const bool up = range.step > 0;
    if (range.step != 1)
        TWI_TRY(twi_need_one_scale(y->x, axis, error));
    if (axis == y->quant_axis)
        y->first_channel = range.start;
    y->shape[axis] = range.length;
    y->valid.begin[axis] = steps_before(range.start, range.step, up ? begin : end - 1);
    y->valid.end[axis] = steps_before(range.start, range.step, up ? end : begin - 1);
    return TW_OK;
}

twi_range twi_slice_range(const twi_call *call, int axis)
{
    const tw_slice_attrs *slice = &call->op.slice;
    const int64_t length = call->in[0].desc.shape[axis];
    const int i = twi_place_of_axis(&call->in[0].desc, &slice->axes, slice->starts.count, axis);
    if (i < 0 || !length)
        return (twi_range){0, 1, length};
    const int64_t step = slice->steps.count ? slice->steps.at[i] : 1, down = step < 0;
    const int64_t start = slice->starts.at[i], end = slice->ends.at[i];
    const int64_t first = clamp(start < 0 ? start + length : start, 0, length - down);
    const int64_t count =
        steps_before(first, step, clamp(end < 0 ? end + length : end, -down, length - down));
    return (twi_range){first, count > 1 ? step : 1, count};
}

static tw_status check_slice_lists(const tw_slice_attrs *slice, const twi_tensor *x,
                                   tw_error *error)
{
    const int64_t count = slice->starts.count;
    uint32_t axes = 0;
    TWI_TRY(twi_need_rank(x, (int)count, error));
    TWI_TRY(twi_need_count("ends", &slice->ends, count, "that of starts", error));
    if (slice->axes.count)
        TWI_TRY(twi_need_count("axes", &slice->axes, count, "that of starts", error));
    if (slice->steps.count)
        TWI_TRY(twi_need_count("steps", &slice->steps, count, "that of starts", error));
    for (int i = 0; i < slice->steps.count; i++)
        if (!slice->steps.at[i])
            return twi_invalid(error, "steps[%d] is 0; it must be above or below 0", i);
    return twi_need_axes(x, "axes", &slice->axes, &axes, error);
}

static tw_status check_slice(twi_call *call, tw_error *error)
{
    twi_moved y = twi_moved_from(&call->in[0]);
    TWI_TRY(check_slice_lists(&call->op.slice, y.x, error));
    for (int axis = 0; axis < y.rank; axis++)
        TWI_TRY(take_range(&y, axis, twi_slice_range(call, axis), error));
    return twi_give_moved(&call->out[0], &y, error);
}

static const twi_attribute slice_attributes[twi_attributes_slice] = {
    TWI_ATTRIBUTE(slice, starts, LIST, "", NULL),
    TWI_ATTRIBUTE(slice, ends, LIST, "", NULL),
    TWI_ATTRIBUTE(slice, axes, LIST, "", NULL),
    TWI_ATTRIBUTE(slice, steps, LIST, "", NULL),
};

const twi_form twi_form_slice = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = slice_attributes,
    .check = check_slice,
};

static int last_output(const twi_call *call)
{
    int last = twi_outputs_split - 1;
    while (last && !call->out[last].given)
        last--;
    return last;
}

static int64_t part_count(const twi_call *call)
{
    const tw_split_attrs *split = &call->op.split;
    if (split->split.count)
        return split->split.count;
    return split->num_outputs ? split->num_outputs : last_output(call) + 1;
}

twi_range twi_split_range(const twi_call *call, int part)
{
    const tw_desc *x = &call->in[0].desc;
    const tw_list *lengths = &call->op.split.split;
    const int64_t length = x->shape[twi_axis_of(x, call->op.split.axis)];
    const int64_t equal = steps_before(0, part_count(call), length);
    twi_range range = {.step = 1};
    for (int i = 0; i <= part; i++) {
        range.start += range.length;
        range.length = lengths->count ? lengths->at[i] : clamp(equal, 0, length - range.start);
    }
    return range;
}

static tw_status check_lengths(const tw_list *lengths, int64_t length, tw_error *error)
{
    int64_t left = length;
    for (int i = 0; i < lengths->count; i++) {
        if (lengths->at[i] < 0 || lengths->at[i] > left ||
            (i == lengths->count - 1 && lengths->at[i] != left))
            return twi_invalid(error,
                               "split[%d] is %" PRId64 " where %" PRId64 " are left; the parts "
                               "must not be negative, and must add up to the axis, %" PRId64,
                               i, lengths->at[i], left, length);
        left -= lengths->at[i];
    }
    return TW_OK;
}

static tw_status check_parts(const twi_call *call, tw_error *error)
{
    const tw_split_attrs *split = &call->op.split;
    const int64_t parts = part_count(call);
    if (split->split.count && split->num_outputs)
        return twi_invalid(error, "num_outputs is %" PRId64 " and split is given; give only one",
                           split->num_outputs);
    if (parts < 1 || parts > twi_outputs_split)
        return twi_invalid(error, "%s asks for %" PRId64 " parts; there must be 1 to %d",
                           split->num_outputs ? "num_outputs" : "split", parts, twi_outputs_split);
    if (last_output(call) >= parts)
        return twi_invalid(error, "%s is given, but the last part is %s",
                           call->out[last_output(call)].name, call->out[parts - 1].name);
    return TW_OK;
}

static tw_status check_split(twi_call *call, tw_error *error)
{
    const twi_tensor *x = &call->in[0];
    int axis = 0;
    TWI_TRY(twi_need_axis(x, "axis", call->op.split.axis, &axis, error));
    TWI_TRY(check_parts(call, error));
    TWI_TRY(check_lengths(&call->op.split.split, x->desc.shape[axis], error));
    for (int part = 0; part <= last_output(call); part++) {
        twi_moved y = twi_moved_from(x);
        TWI_TRY(take_range(&y, axis, twi_split_range(call, part), error));
        TWI_TRY(twi_give_moved(&call->out[part], &y, error));
    }
    return TW_OK;
}

static uint32_t split_axis(const twi_call *call, bool in_place)
{
    (void)in_place;
    return 1U << twi_axis_of(&call->in[0].desc, call->op.split.axis);
}

static const twi_attribute split_attributes[twi_attributes_split] = {
    TWI_ATTRIBUTE(split, axis, INTEGER, "0", NULL),
    TWI_ATTRIBUTE(split, split, LIST, "", NULL),
    TWI_ATTRIBUTE(split, num_outputs, INTEGER, "0", NULL),
};

#define USUAL(name) TWI_TENSOR(name, .optional = true, .usual = true)
#define OPTIONAL(name) TWI_TENSOR(name, .optional = true)

const twi_form twi_form_split = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {USUAL("y0"), USUAL("y1"), OPTIONAL("y2"), OPTIONAL("y3")},
    .attributes = split_attributes,
    .check = check_split,
    .whole_axes = split_axis,
};

static tw_status check_peer(const twi_tensor *first, const twi_tensor *next, int axis,
                            tw_error *error)
{
    tw_desc wanted = first->desc;
    if (next->desc.rank == wanted.rank)
        wanted.shape[axis] = next->desc.shape[axis];
    TWI_TRY(twi_need_shape(next, &wanted, error));
    twi_tensor same = *next;
    return twi_give_dtype_of(&same, first, error);
}

/* Along the axis, the first stretch of valid elements grows for as long as it is unbroken. */
static void append_valid(twi_moved *y, const tw_desc *next, int axis, int64_t at)
{
    const tw_box valid = tw_desc_valid(next);
    int64_t *begin = y->valid.begin, *end = y->valid.end;
    if (begin[axis] == end[axis])
        begin[axis] = end[axis] = at + valid.begin[axis];
    if (end[axis] == at + valid.begin[axis])
        end[axis] = at + valid.end[axis];
    for (int other = 0; other < y->rank; other++)
        if (other != axis) {
            begin[other] = clamp(begin[other], valid.begin[other], INT64_MAX);
            end[other] = clamp(end[other], 0, valid.end[other]);
        }
}

static tw_status check_concat(twi_call *call, tw_error *error)
{
    twi_moved y = twi_moved_from(&call->in[0]);
    int axis = 0;
    TWI_TRY(twi_need_axis(y.x, "axis", call->op.concat.axis, &axis, error));
    TWI_TRY(twi_need_one_scale(y.x, axis, error));
    for (const twi_tensor *x = &call->in[1]; x < call->in + twi_inputs_concat; x++) {
        if (!x->given)
            continue;
        const int64_t at = y.shape[axis];
        TWI_TRY(check_peer(y.x, x, axis, error));
        if (__builtin_add_overflow(at, x->desc.shape[axis], &y.shape[axis]))
            return twi_invalid(error, "%s has shape %s, so the length of axis %d overflows 63 bits",
                               x->name, twi_shape_text(&x->desc).chars, axis);
        append_valid(&y, &x->desc, axis, at);
    }
    return twi_give_moved(&call->out[0], &y, error);
}

static const twi_attribute concat_attributes[twi_attributes_concat] = {
    TWI_ATTRIBUTE(concat, axis, INTEGER, "0", NULL),
};

const twi_form twi_form_concat = {
    .inputs = {TWI_TENSOR("x0"), USUAL("x1"), OPTIONAL("x2"), OPTIONAL("x3"), OPTIONAL("x4"),
               OPTIONAL("x5"), OPTIONAL("x6"), OPTIONAL("x7")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = concat_attributes,
    .check = check_concat,
};
