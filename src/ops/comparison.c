#include "src/ops/ops.h"

static tw_status check(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_give_dtype(&call->out[0], TW_U8, TW_DTYPE_BIT(TW_BOOL), error));
    return twi_give_broadcast(&call->out[0], call->in, 2, error);
}

const twi_form twi_form_compare = {
    .inputs = {TWI_TENSOR("a", .in_place = true), TWI_TENSOR("b", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .check = check,
};
