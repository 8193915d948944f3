/* The movements that a tensor of indices directs. */
#include "src/ops/movement.h"

static tw_status check_indexing(const twi_call *call, int64_t written, int *axis, tw_error *error)
{
    TWI_TRY(twi_need_axis(&call->in[0], "axis", written, axis, error));
    TWI_TRY(twi_need_dtype(&call->in[1], TW_DTYPE_BIT(TW_S32) | TW_DTYPE_BIT(TW_S64), error));
    return twi_need_one_scale(&call->in[0], *axis, error);
}

static tw_status check_gather(twi_call *call, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc, *indices = &call->in[1].desc;
    const tw_box valid = tw_desc_valid(indices);
    twi_moved y = twi_moved_from(&call->in[0]);
    int axis = 0;
    TWI_TRY(check_indexing(call, call->op.gather.axis, &axis, error));
    y.rank += indices->rank - 1;
    if (y.rank > TW_MAX_RANK)
        return twi_invalid(error, "x has shape %s and indices %s, so y would have over %d axes",
                           twi_shape_text(x).chars, twi_shape_text(indices).chars, TW_MAX_RANK);
    for (int i = 0; i < indices->rank; i++) {
        y.shape[axis + i] = indices->shape[i];
        y.valid.begin[axis + i] = valid.begin[i];
        y.valid.end[axis + i] = valid.end[i];
    }
    for (int from = axis + 1; from < x->rank; from++)
        twi_move_axis(&y, from + indices->rank - 1, from);
    return twi_give_moved(&call->out[0], &y, error);
}

static tw_status check_gather_elements(twi_call *call, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc, *indices = &call->in[1].desc;
    twi_moved y = twi_moved_from(&call->in[0]);
    int axis = 0;
    TWI_TRY(check_indexing(call, call->op.gather_elements.axis, &axis, error));
    bool fits = indices->rank == x->rank;
    for (int i = 0; fits && i < x->rank; i++) {
        y.shape[i] = indices->shape[i];
        fits = i == axis || y.shape[i] <= x->shape[i];
    }
    if (!fits)
        return twi_invalid(error,
                           "indices has shape %s; it needs the rank of x, which is %s, and may be "
                           "longer only along axis %d",
                           twi_shape_text(indices).chars, twi_shape_text(x).chars, axis);
    y.valid.begin[axis] = 0;
    y.valid.end[axis] = y.shape[axis];
    TWI_TRY(twi_give_moved(&call->out[0], &y, error));
    const tw_box valid = tw_desc_valid(indices);
    twi_narrow_valid(&call->out[0].desc, &valid);
    return TW_OK;
}

/* As many as the axis is long. One that x lacks is for the check to refuse. */
static tw_desc derive_list(const tw_op *op, const tw_desc *x, int input)
{
    (void)input;
    const int64_t axis = op->gather.axis;
    const int64_t length = axis >= -x->rank && axis < x->rank ? x->shape[twi_axis_of(x, axis)] : 1;
    return tw_desc_dense(TW_S64, 1, &length);
}

static tw_desc derive_each(const tw_op *op, const tw_desc *x, int input)
{
    (void)op;
    (void)input;
    return tw_desc_dense(TW_S64, x->rank, x->shape);
}

/* Both members of tw_op have one type. */
static const twi_attribute attributes[twi_attributes_gather] = {
    TWI_ATTRIBUTE(gather, axis, INTEGER, "0", NULL),
};

const twi_form twi_form_gather = {
    .inputs = {TWI_TENSOR("x"), TWI_TENSOR("indices", .role = TW_ROLE_INDICES)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = attributes,
    .check = check_gather,
    .derive = derive_list,
};

const twi_form twi_form_gather_elements = {
    .inputs = {TWI_TENSOR("x"), TWI_TENSOR("indices", .role = TW_ROLE_INDICES)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = attributes,
    .check = check_gather_elements,
    .derive = derive_each,
};
