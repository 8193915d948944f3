/* The movements that go along each axis by itself: slice, split, concat, pad and tile. */
#include "reference/moving.h"

/* Where a list of axes names this one; -1 if it does not. An empty list is the first `count`. */
static int entry_for(const ref_tensor *x, const tw_list *axes, int64_t count, int axis)
{
    for (int i = 0; i < count; i++)
        if ((axes->count ? ref_axis(x, axes->at[i]) : i) == axis)
            return i;
    return -1;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* `count` indices of an axis of x, from `start`, which y has from `at`. */
struct run {
    int64_t start, step, count, at;
};

/* Unless all of x's axis is valid, only the run's valid elements are. */
static void describe_run(ref_tensor *y, const ref_tensor *x, int axis, int64_t length,
                         struct run run)
{
    ref_set_axis(y, axis, length);
    if (x->quant.per_axis && ref_axis(x, x->quant.axis) == axis && length) {
        y->quant.scales += run.start;
        y->quant.zeros += run.start;
    }
    if (ref_is_all_valid(x, axis))
        return;
    int64_t begin = 0, end = 0;
    for (int64_t i = 0; i < run.count; i++)
        if (ref_is_valid_at(x, axis, run.start + i * run.step)) {
            begin = end ? begin : run.at + i;
            end = run.at + i + 1;
        }
    y->valid.begin[axis] = begin;
    y->valid.end[axis] = end;
}

static struct run sliced(const ref_call *call, int axis)
{
    const tw_slice_attrs *attrs = &call->op.slice;
    const int64_t length = call->in[0].shape[axis];
    const int i = entry_for(&call->in[0], &attrs->axes, attrs->starts.count, axis);
    if (i < 0)
        return (struct run){0, 1, length, 0};
    const int64_t step = attrs->steps.count ? attrs->steps.at[i] : 1;
    int64_t start = attrs->starts.at[i] + (attrs->starts.at[i] < 0 ? length : 0);
    int64_t end = attrs->ends.at[i] + (attrs->ends.at[i] < 0 ? length : 0);
    start = least(most(start, 0), step > 0 ? length : length - 1);
    end = step > 0 ? least(most(end, 0), length) : least(most(end, -1), length - 1);
    const bool backwards = step > 0 ? end < start : end > start;
    const int64_t count = backwards ? 0 : (end - start) / step + ((end - start) % step != 0);
    return (struct run){start, step, count, 0};
}

static void derive_slice(ref_call *call)
{
    ref_tensor *y = ref_describe_moved(call, 0);
    for (int axis = 0; axis < y->rank; axis++)
        describe_run(y, &call->in[0], axis, sliced(call, axis).count, sliced(call, axis));
}

static bool from_slice(const ref_call *call, ref_move *move)
{
    for (int axis = 0; axis < call->in[0].rank; axis++) {
        const struct run run = sliced(call, axis);
        move->from[axis] = run.start + move->to[axis] * run.step;
    }
    return true;
}

static void slice(ref_call *call)
{
    ref_rearrange(call, from_slice, 0);
}

/* Where a part starts, which is where the one before it ends. */
static int64_t part_start(const ref_call *call, int part)
{
    const tw_split_attrs *attrs = &call->op.split;
    const int64_t length = call->in[0].shape[ref_axis(&call->in[0], attrs->axis)];
    int64_t parts = most(attrs->num_outputs, 1), start = 0;
    for (int i = 0; !attrs->num_outputs && i < REF_MAX_OUTPUTS; i++)
        if (call->asked[i].wanted)
            parts = i + 1;
    for (int i = 0; i < part; i++)
        start += attrs->split.count ? attrs->split.at[i]
                                    : least(length / parts + (length % parts != 0), length - start);
    return start;
}

static void derive_split(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    for (int part = 0; part < REF_MAX_OUTPUTS; part++) {
        if (!call->asked[part].wanted)
            continue;
        const int64_t start = part_start(call, part), count = part_start(call, part + 1) - start;
        describe_run(ref_describe_moved(call, part), x, ref_axis(x, call->op.split.axis), count,
                     (struct run){start, 1, count, 0});
    }
}

static bool from_part(const ref_call *call, ref_move *move)
{
    move->from[ref_axis(&call->in[0], call->op.split.axis)] += part_start(call, move->output);
    return true;
}

static void split(ref_call *call)
{
    ref_rearrange(call, from_part, 0);
}

/* Along the axis, the first unbroken stretch of valid elements is valid. */
static void derive_concat(ref_call *call)
{
    ref_tensor *y = ref_describe_moved(call, 0);
    const int joined = ref_axis(y, call->op.concat.axis);
    ref_set_axis(y, joined, 0);
    for (const ref_tensor *x = call->in; x < call->in + REF_MAX_INPUTS; x++)
        for (int axis = 0; x->type && axis < y->rank; axis++) {
            int64_t *begin = &y->valid.begin[axis], *end = &y->valid.end[axis];
            if (axis != joined) {
                *begin = most(*begin, x->valid.begin[axis]);
                *end = least(*end, x->valid.end[axis]);
                continue;
            }
            const int64_t first = y->shape[axis] + x->valid.begin[axis];
            if (*begin == *end || *end == first) {
                *begin = *begin == *end ? first : *begin;
                *end = y->shape[axis] + x->valid.end[axis];
            }
            y->shape[axis] += x->shape[axis];
        }
}

static bool from_input(const ref_call *call, ref_move *move)
{
    const int axis = ref_axis(&call->in[0], call->op.concat.axis);
    for (;; move->input++) {
        const ref_tensor *x = &call->in[move->input];
        const int64_t length = x->type ? x->shape[axis] : 0;
        if (move->from[axis] < length)
            return true;
        move->from[axis] -= length;
    }
}

static void concat(ref_call *call)
{
    ref_rearrange(call, from_input, 0);
}

/* Side 0 is before the axis, and side 1 after it. */
static int64_t pad_at(const ref_call *call, int axis, int side)
{
    const tw_pad_attrs *attrs = &call->op.pad;
    const int64_t count = attrs->pads.count / 2;
    const int i = entry_for(&call->in[0], &attrs->axes, count, axis);
    return i < 0 ? 0 : attrs->pads.at[side * count + i];
}

/* What the negative pads leave of an axis. */
static struct run cropped(const ref_call *call, int axis)
{
    const int64_t before = pad_at(call, axis, 0), after = pad_at(call, axis, 1);
    const int64_t count = most(call->in[0].shape[axis] + least(before, 0), 0) + least(after, 0);
    if (count <= 0)
        return (struct run){0};
    return (struct run){-least(before, 0), 1, count, most(before, 0)};
}

static void derive_pad(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    ref_tensor *y = ref_describe_moved(call, 0);
    for (int axis = 0; axis < y->rank; axis++)
        describe_run(y, x, axis, pad_at(call, axis, 0) + pad_at(call, axis, 1) + x->shape[axis],
                     cropped(call, axis));
}

/* Laid end to end, the copies of a reflection share their ends and every other one is reversed. */
static int64_t reflected(int64_t index, int64_t count)
{
    if (count == 1)
        return 0;
    const int64_t distance = most(index, -index);
    const int64_t copy = distance / (count - 1), within = distance % (count - 1);
    return copy % 2 ? count - 1 - within : within;
}

static bool from_padded(const ref_call *call, ref_move *move)
{
    const tw_pad_mode mode = call->op.pad.mode;
    for (int axis = 0; axis < call->in[0].rank; axis++) {
        const struct run kept = cropped(call, axis);
        int64_t index = move->to[axis] - kept.at;
        if (index < 0 || index >= kept.count) {
            if (mode == TW_PAD_CONSTANT || !kept.count)
                return false;
            index = mode == TW_PAD_EDGE   ? (index < 0 ? 0 : kept.count - 1)
                    : mode == TW_PAD_WRAP ? (index % kept.count + kept.count) % kept.count
                                          : reflected(index, kept.count);
        }
        move->from[axis] = kept.start + index;
    }
    return true;
}

static void pad(ref_call *call)
{
    ref_rearrange(call, from_padded, call->op.pad.constant_value);
}

static void derive_tile(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    const tw_list *repeats = &call->op.tile.repeats;
    ref_tensor *y = ref_describe_moved(call, 0);
    for (int axis = 0; axis < repeats->count; axis++) {
        const int64_t length = x->shape[axis] * repeats->at[axis];
        describe_run(y, x, axis, length, (struct run){0, 1, least(x->shape[axis], length), 0});
    }
}

static bool from_first_tile(const ref_call *call, ref_move *move)
{
    for (int axis = 0; axis < call->in[0].rank; axis++)
        move->from[axis] %= call->in[0].shape[axis];
    return true;
}

static void tile(ref_call *call)
{
    ref_rearrange(call, from_first_tile, 0);
}

const ref_twin ref_slice = {derive_slice, slice};
const ref_twin ref_split = {derive_split, split};
const ref_twin ref_concat = {derive_concat, concat};
const ref_twin ref_pad = {derive_pad, pad};
const ref_twin ref_tile = {derive_tile, tile};
