/* The types of matrix products and convolutions. */
#include "src/ops/product.h"

static tw_status need_quant_axis(const twi_tensor *tensor, int axis, tw_error *error)
{
    const tw_desc *desc = &tensor->desc;
    if (!twi_is_quantized(desc) || !desc->quant.per_axis || twi_quant_axis(desc) == axis)
        return TW_OK;
    if (axis < 0)
        return twi_invalid(error, "%s is quantized per axis; it must have one scale and zero point",
                           tensor->name);
    return twi_invalid(error, "%s is quantized along axis %d; it may be only along axis %d",
                       tensor->name, twi_quant_axis(desc), axis);
}

tw_status twi_need_factor(const twi_tensor *factor, int axis, tw_error *error)
{
    TWI_TRY(twi_need_dtype(factor, TWI_TYPES_QUANTIZED_8, error));
    return need_quant_axis(factor, axis, error);
}

tw_status twi_give_product_dtype(twi_call *call, bool whole, tw_error *error)
{
    twi_tensor *y = &call->out[0];
    const tw_desc *first = &call->in[0].desc;
    if (whole || !twi_is_quantized(first))
        return twi_give_dtype(y, whole ? TW_S32 : first->dtype, 0, error);
    if (y->desc.dtype == TW_DTYPE_UNSET && first->quant.per_axis)
        return twi_invalid(error,
                           "y cannot take its one scale from %s, which is quantized per axis; give "
                           "y's type and scale",
                           call->in[0].name);
    if (y->desc.dtype == TW_DTYPE_UNSET)
        y->desc.quant = first->quant;
    TWI_TRY(twi_give_dtype(y, first->dtype, TWI_TYPES_QUANTIZED_8, error));
    return need_quant_axis(y, -1, error);
}
