#include <math.h>

#include "src/ops/ops.h"

static tw_status check(twi_call *call, tw_error *error)
{
    const float epsilon = call->op.mean_stddev_norm.epsilon;
    if (!isfinite(epsilon) || epsilon <= 0)
        return twi_invalid(error, "epsilon is %g; it must be finite and above 0", epsilon);
    TWI_TRY(twi_need_rank(&call->in[0], 1, error));
    TWI_TRY(twi_give_dtype(&call->out[0], call->in[0].desc.dtype, 0, error));
    return twi_give_shape(&call->out[0], &call->in[0].desc, error);
}

static const twi_attribute attributes[twi_attributes_mean_stddev_norm] = {
    TWI_ATTRIBUTE(mean_stddev_norm, epsilon, FLOAT, "1e-08", NULL),
};

const twi_form twi_form_mean_stddev_norm = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = attributes,
    .check = check,
    .reads_rows = true,
};
