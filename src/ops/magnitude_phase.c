#include "src/ops/ops.h"

static tw_status check(twi_call *call, tw_error *error)
{
    twi_tensor *magnitude = &call->out[0], *phase = &call->out[1];
    TWI_TRY(twi_need_shape(&call->in[1], &call->in[0].desc, error));
    TWI_TRY(twi_give_dtype(magnitude, call->in[0].desc.dtype, 0, error));
    TWI_TRY(twi_give_dtype(phase, TW_U8, 0, error));
    TWI_TRY(twi_give_broadcast(magnitude, call->in, 2, error));
    return twi_give_broadcast(phase, call->in, 2, error);
}

static const char *const norms[] = {[TW_NORM_L2] = "l2", [TW_NORM_L1] = "l1", NULL};
static const char *const angles[] = {
    [TW_ANGLE_SIGNED] = "signed", [TW_ANGLE_UNSIGNED] = "unsigned", NULL};

static const twi_attribute attributes[twi_attributes_magnitude_phase] = {
    TWI_ATTRIBUTE(magnitude_phase, norm, CHOICE, "l2", norms),
    TWI_ATTRIBUTE(magnitude_phase, angle, CHOICE, "signed", angles),
};

const twi_form twi_form_magnitude_phase = {
    .inputs = {TWI_TENSOR("gx", .in_place = true), TWI_TENSOR("gy", .in_place = true)},
    .outputs = {TWI_TENSOR("magnitude", .optional = true, .usual = true),
                TWI_TENSOR("phase", .optional = true, .usual = true)},
    .attributes = attributes,
    .check = check,
};
