
#include "src/ops/ops.h"

tw_status twi_check_unary(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_give_dtype_like(&call->out[0], &call->in[0], error));
    return twi_give_broadcast(&call->out[0], call->in, 1, error);
}

static tw_status check_predicate(twi_call *call, tw_error *error)
{
    const tw_dtype usual = call->in[0].desc.dtype == TW_U8 ? TW_U8 : TW_BOOL;
    TWI_TRY(twi_give_dtype(&call->out[0], usual, TWI_TYPES_NEGATABLE, error));
    return twi_give_broadcast(&call->out[0], call->in, 1, error);
}

static tw_status check_is_inf(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_need_flag("detect_negative", call->op.is_inf.detect_negative, error));
    TWI_TRY(twi_need_flag("detect_positive", call->op.is_inf.detect_positive, error));
    return check_predicate(call, error);
}

static const twi_attribute of_abs[] = {TWI_ATTRIBUTE(abs, overflow, CHOICE, "wrap", twi_overflows)};
static const twi_attribute of_neg[] = {TWI_ATTRIBUTE(neg, overflow, CHOICE, "wrap", twi_overflows)};
static const twi_attribute of_is_inf[] = {
    TWI_ATTRIBUTE(is_inf, detect_negative, INTEGER, "1", NULL),
    TWI_ATTRIBUTE(is_inf, detect_positive, INTEGER, "1", NULL),
};

TWI_UNARY_FORM(unary, twi_check_unary, NULL);
TWI_UNARY_FORM(abs, twi_check_unary, of_abs);
TWI_UNARY_FORM(neg, twi_check_unary, of_neg);
TWI_UNARY_FORM(predicate, check_predicate, NULL);
TWI_UNARY_FORM(is_inf, check_is_inf, of_is_inf);
