/* minmax and quantize_minmax, which share the range tensor. */
#include "src/ops/ops.h"

enum { BATCH_RANK = 3 };

static tw_desc range_of(const tw_desc *x)
{
    int64_t shape[2] = {1, 2};
    for (int axis = 0; axis < x->rank - BATCH_RANK; axis++)
        shape[0] *= x->shape[axis];
    return tw_desc_dense(TW_F32, 2, shape);
}

static tw_status check_minmax(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_need_rank(&call->in[0], BATCH_RANK, error));
    const tw_desc range = range_of(&call->in[0].desc);
    TWI_TRY(twi_give_dtype(&call->out[0], TW_F32, 0, error));
    return twi_give_shape(&call->out[0], &range, error);
}

const twi_form twi_form_minmax = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("range", .role = TW_ROLE_RANGE)},
    .check = check_minmax,
};

static tw_status check_range(const twi_tensor *range, const tw_desc *x, tw_error *error)
{
    const tw_desc wanted = range_of(x);
    TWI_TRY(twi_need_dtype(range, TWI_TYPES_F32, error));
    TWI_TRY(twi_need_shape(range, &wanted, error));
    const tw_box valid = tw_desc_valid(&range->desc);
    for (int axis = 0; axis < wanted.rank; axis++)
        if (valid.end[axis] - valid.begin[axis] != wanted.shape[axis])
            return twi_invalid(error, "range has a partial valid region; all of it must be valid");
    return TW_OK;
}

static tw_status check_quantize_minmax(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_need_rank(&call->in[0], BATCH_RANK, error));
    if (call->in[1].given)
        TWI_TRY(check_range(&call->in[1], &call->in[0].desc, error));
    TWI_TRY(twi_give_dtype(&call->out[0], TW_U8, 0, error));
    return twi_give_broadcast(&call->out[0], call->in, 1, error);
}

static tw_desc derive_range(const tw_op *op, const tw_desc *x, int input)
{
    (void)op;
    (void)input;
    return range_of(x);
}

const twi_form twi_form_quantize_minmax = {
    .inputs = {TWI_TENSOR("x"), TWI_TENSOR("range", .role = TW_ROLE_RANGE, .optional = true)},
    .outputs = {TWI_TENSOR("y")},
    .check = check_quantize_minmax,
    .derive = derive_range,
};
