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

static tw_status check_requantize(twi_call *call, tw_error *error)
{
    twi_tensor *y = &call->out[0];
    TWI_TRY(y->desc.dtype == TW_DTYPE_UNSET ? twi_give_dtype_like(y, &call->in[0], error)
                                            : twi_need_dtype(y, TWI_TYPES_QUANTIZED, error));
    return twi_give_broadcast(y, call->in, 1, error);
}

const twi_form twi_form_requantize = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .check = check_requantize,
};

static tw_status check_cast(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_give_dtype(&call->out[0], TW_F32, TWI_TYPES_UNQUANTIZED, error));
    return twi_give_broadcast(&call->out[0], call->in, 1, error);
}

static const twi_attribute of_cast[] = {
    TWI_ATTRIBUTE(cast, overflow, CHOICE, "wrap", twi_overflows)};

const twi_form twi_form_cast = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = of_cast,
    .check = check_cast,
};

static tw_status check_dynamic(twi_call *call, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc, scalar = {.rank = 0};
    if (tw_desc_elements(x) == 0)
        return twi_invalid(error, "x has shape %s; it needs an element to have a range",
                           twi_shape_text(x).chars);
    for (int i = 1; i < 3; i++) {
        TWI_TRY(twi_give_dtype(&call->out[i], i == 1 ? TW_F32 : TW_U8, 0, error));
        TWI_TRY(twi_give_shape(&call->out[i], &scalar, error));
    }
    TWI_TRY(twi_give_dtype(&call->out[0], TW_U8, 0, error));
    return twi_give_broadcast(&call->out[0], call->in, 1, error);
}

const twi_form twi_form_dynamic_quantize_linear = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y"), TWI_TENSOR("y_scale"), TWI_TENSOR("y_zero_point")},
    .check = check_dynamic,
};
