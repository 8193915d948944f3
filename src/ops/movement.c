/* The movements that keep their shape, or only reorder or broadcast its axes. */
#include <inttypes.h>

#include "src/ops/movement.h"

static tw_status check_copy(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_give_broadcast(&call->out[0], call->in, 1, error));
    return twi_give_dtype_of(&call->out[0], &call->in[0], error);
}

const twi_form twi_form_copy = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .check = check_copy,
};

static tw_status check_shift(twi_call *call, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc;
    TWI_TRY(twi_need_rank(&call->in[0], 1, error));
    if (call->op.shift.by < 0)
        return twi_invalid(error, "by is %" PRId64 "; it must not be negative", call->op.shift.by);
    if (twi_quant_axis(x) == x->rank - 1)
        return twi_invalid(error, "x is quantized along its last axis, so its elements would move "
                                  "to another scale; dequantize it first");
    return check_copy(call, error);
}

static const twi_attribute shift_attributes[twi_attributes_shift] = {
    TWI_ATTRIBUTE(shift, by, INTEGER, "0", NULL),
};

const twi_form twi_form_shift = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = shift_attributes,
    .check = check_shift,
    .reads_rows = true,
};

static tw_status check_trilu(twi_call *call, tw_error *error)
{
    const int64_t upper = call->op.trilu.upper;
    TWI_TRY(twi_need_rank(&call->in[0], 2, error));
    if (upper != 0 && upper != 1)
        return twi_invalid(error, "upper is %" PRId64 "; it must be 0 or 1", upper);
    return check_copy(call, error);
}

static const twi_attribute trilu_attributes[twi_attributes_trilu] = {
    TWI_ATTRIBUTE(trilu, upper, INTEGER, "1", NULL),
    TWI_ATTRIBUTE(trilu, k, INTEGER, "0", NULL),
};

const twi_form twi_form_trilu = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = trilu_attributes,
    .check = check_trilu,
};

int twi_transposed_axis(const twi_call *call, int axis)
{
    const tw_list *perm = &call->op.transpose.perm;
    return twi_axis_of(&call->in[0].desc, perm->count ? perm->at[axis] : -1 - axis);
}

static tw_status check_transpose(twi_call *call, tw_error *error)
{
    const tw_list *perm = &call->op.transpose.perm;
    twi_moved y = twi_moved_from(&call->in[0]);
    uint32_t axes = 0;
    if (perm->count)
        TWI_TRY(twi_need_count("perm", perm, y.rank, "the rank of x", error));
    TWI_TRY(twi_need_axes(y.x, "perm", perm, &axes, error));
    for (int axis = 0; axis < y.rank; axis++)
        twi_move_axis(&y, axis, twi_transposed_axis(call, axis));
    return twi_give_moved(&call->out[0], &y, error);
}

static const twi_attribute transpose_attributes[twi_attributes_transpose] = {
    TWI_ATTRIBUTE(transpose, perm, LIST, "", NULL),
};

const twi_form twi_form_transpose = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = transpose_attributes,
    .check = check_transpose,
};

static bool broadcasts_to(const tw_desc *from, const tw_desc *to)
{
    bool fits = from->rank <= to->rank;
    for (int back = 1; fits && back <= from->rank; back++) {
        const int64_t length = from->shape[from->rank - back];
        fits = length == 1 || length == to->shape[to->rank - back];
    }
    return fits;
}

static tw_status check_expand(twi_call *call, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc;
    const tw_desc *wanted = call->out[0].desc.rank == TW_RANK_UNSET ? x : &call->out[0].desc;
    if (!broadcasts_to(x, wanted))
        return twi_invalid(error, "x has shape %s, which does not broadcast to y's, %s",
                           twi_shape_text(x).chars, twi_shape_text(wanted).chars);
    twi_moved y = twi_moved_from(&call->in[0]);
    y.rank = wanted->rank;
    for (int axis = 0, from = x->rank - y.rank; axis < y.rank; axis++, from++) {
        if (from >= 0 && x->shape[from] == wanted->shape[axis]) {
            twi_move_axis(&y, axis, from);
            continue;
        }
        if (from >= 0)
            TWI_TRY(twi_need_one_scale(y.x, from, error));
        y.valid.begin[axis] = 0;
        y.valid.end[axis] = y.shape[axis] = wanted->shape[axis];
    }
    return twi_give_moved(&call->out[0], &y, error);
}

const twi_form twi_form_expand = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .check = check_expand,
};
