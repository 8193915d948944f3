/* The movements that go on past the ends of x: pad and tile. */
#include <inttypes.h>

#include "src/ops/movement.h"

static void find_pads(const twi_call *call, int axis, int64_t *before, int64_t *after)
{
    const tw_pad_attrs *pad = &call->op.pad;
    const int64_t half = pad->pads.count / 2;
    const int i = twi_place_of_axis(&call->in[0].desc, &pad->axes, half, axis);
    *before = i < 0 ? 0 : pad->pads.at[i];
    *after = i < 0 ? 0 : pad->pads.at[half + i];
}

twi_padding twi_pad_axis(const twi_call *call, int axis)
{
    int64_t before = 0, after = 0, kept = call->in[0].desc.shape[axis];
    find_pads(call, axis, &before, &after);
    if (before < 0)
        kept += before;
    if (after < 0 && kept > 0)
        kept += after;
    if (kept <= 0)
        return (twi_padding){.kept.step = 1};
    return (twi_padding){before > 0 ? before : 0, {before < 0 ? -before : 0, 1, kept}};
}

/* What is new is valid only if all of the axis is. */
static void lengthen(twi_moved *y, int axis, int64_t length, twi_padding padding)
{
    const int64_t start = padding.kept.start, stop = start + padding.kept.length;
    int64_t *const limits[] = {&y->valid.begin[axis], &y->valid.end[axis]};
    y->shape[axis] = length;
    for (int i = 0; i < TWI_COUNT(limits); i++) {
        const int64_t kept = *limits[i] < start ? start : *limits[i] > stop ? stop : *limits[i];
        *limits[i] =
            twi_is_all_valid(&y->x->desc, axis) ? i * length : kept - start + padding.before;
    }
}

static tw_status pad_axis(const twi_call *call, twi_moved *y, int axis, tw_error *error)
{
    int64_t before = 0, after = 0, length = 0;
    find_pads(call, axis, &before, &after);
    if (!before && !after)
        return TW_OK;
    TWI_TRY(twi_need_one_scale(y->x, axis, error));
    const twi_padding padding = twi_pad_axis(call, axis);
    const bool impossible = __builtin_add_overflow(before, after, &length) ||
                            __builtin_add_overflow(length, y->shape[axis], &length) || length < 0;
    if (impossible || (length && !padding.kept.length && call->op.pad.mode != TW_PAD_CONSTANT))
        return twi_invalid(
            error, "pads has %" PRId64 " and %" PRId64 " for axis %d, of length %" PRId64 ", %s",
            before, after, axis, y->shape[axis],
            impossible ? "so its length is negative or overflows 63 bits"
                       : "which leaves nothing to repeat; mode must be constant");
    lengthen(y, axis, length, padding);
    return TW_OK;
}

static tw_status check_pad(twi_call *call, tw_error *error)
{
    const tw_pad_attrs *pad = &call->op.pad;
    twi_moved y = twi_moved_from(&call->in[0]);
    uint32_t axes = 0;
    TWI_TRY(twi_need_axes(y.x, "axes", &pad->axes, &axes, error));
    if (pad->pads.count || axes)
        TWI_TRY(twi_need_count("pads", &pad->pads, 2 * (axes ? pad->axes.count : y.rank),
                               axes ? "twice that of axes" : "twice the rank of x", error));
    if (y.quant_axis >= 0 && pad->mode == TW_PAD_CONSTANT && pad->constant_value != 0)
        return twi_invalid(error, "constant_value is %g; it must be 0, as x is quantized per axis",
                           pad->constant_value);
    for (int axis = 0; axis < y.rank; axis++)
        TWI_TRY(pad_axis(call, &y, axis, error));
    return twi_give_moved(&call->out[0], &y, error);
}

static const char *const modes[] = {[TW_PAD_CONSTANT] = "constant",
                                    [TW_PAD_REFLECT] = "reflect",
                                    [TW_PAD_EDGE] = "edge",
                                    [TW_PAD_WRAP] = "wrap",
                                    NULL};

static const twi_attribute pad_attributes[twi_attributes_pad] = {
    TWI_ATTRIBUTE(pad, mode, CHOICE, "constant", modes),
    TWI_ATTRIBUTE(pad, pads, LIST, "", NULL),
    TWI_ATTRIBUTE(pad, constant_value, DOUBLE, "0", NULL),
    TWI_ATTRIBUTE(pad, axes, LIST, "", NULL),
};

const twi_form twi_form_pad = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = pad_attributes,
    .check = check_pad,
};

static tw_status check_tile(twi_call *call, tw_error *error)
{
    const tw_list *repeats = &call->op.tile.repeats;
    twi_moved y = twi_moved_from(&call->in[0]);
    if (repeats->count)
        TWI_TRY(twi_need_count("repeats", repeats, y.rank, "the rank of x", error));
    for (int axis = 0; axis < repeats->count; axis++) {
        int64_t length = 0;
        if (repeats->at[axis] < 0 ||
            __builtin_mul_overflow(y.shape[axis], repeats->at[axis], &length))
            return twi_invalid(error, "repeats[%d] is %" PRId64 ", which is negative or too large",
                               axis, repeats->at[axis]);
        if (repeats->at[axis] != 1)
            TWI_TRY(twi_need_one_scale(y.x, axis, error));
        lengthen(&y, axis, length, (twi_padding){.kept = {0, 1, y.shape[axis]}});
    }
    return twi_give_moved(&call->out[0], &y, error);
}

static const twi_attribute tile_attributes[twi_attributes_tile] = {
    TWI_ATTRIBUTE(tile, repeats, LIST, "", NULL),
};

const twi_form twi_form_tile = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = tile_attributes,
    .check = check_tile,
};
