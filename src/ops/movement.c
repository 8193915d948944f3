#include <inttypes.h>

#include "src/ops/ops.h"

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
