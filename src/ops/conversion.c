#include "src/ops/ops.h"

static tw_status check_quantize(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_give_dtype(&call->out[0], TW_QU8, TWI_TYPES_QUANTIZED, error));
    return twi_give_broadcast(&call->out[0], call->in, 1, error);
}

const twi_form twi_form_quantize = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .check = check_quantize,
};

static tw_status check_dequantize(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_give_dtype(&call->out[0], TW_F32, TWI_TYPES_FLOAT, error));
    return twi_give_broadcast(&call->out[0], call->in, 1, error);
}

const twi_form twi_form_dequantize = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .check = check_dequantize,
};
