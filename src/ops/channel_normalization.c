/* The normalizations of N x C x ... tensors, which go by channel. */
#include <inttypes.h>
#include <math.h>

#include "src/ops/normalization.h"

#define X_SCALE_AND_BIAS                                                               \
    TWI_TENSOR("x", .in_place = true), TWI_TENSOR("scale", .role = TW_ROLE_PARAMETER), \
        TWI_TENSOR("bias", .role = TW_ROLE_PARAMETER)

/* A tensor of rank 1 is one channel. */
static tw_desc derive_channels(const tw_op *op, const tw_desc *x, int input)
{
    (void)op;
    (void)input;
    const int64_t channels = x->rank > TWI_CHANNEL_AXIS ? x->shape[TWI_CHANNEL_AXIS] : 1;
    return tw_desc_dense(x->dtype, 1, &channels);
}

static tw_status check_channels(twi_call *call, int least_rank, float epsilon, tw_error *error)
{
    const twi_tensor *x = &call->in[TWI_NORM_X];
    const tw_desc channels = derive_channels(&call->op, &x->desc, 0);
    TWI_TRY(twi_need_epsilon(epsilon, error));
    TWI_TRY(twi_need_rank(x, least_rank, error));
    for (int i = TWI_NORM_SCALE; i < call->info->input_count; i++) {
        TWI_TRY(twi_need_dtype(&call->in[i], TWI_TYPES_FLOAT, error));
        TWI_TRY(twi_need_shape(&call->in[i], &channels, error));
    }
    return twi_give_normalized(call, error);
}

static tw_status check_batch(twi_call *call, tw_error *error)
{
    const tw_batch_normalization_attrs *attrs = &call->op.batch_normalization;
    if (attrs->training_mode != 0 && attrs->training_mode != 1)
        return twi_invalid(error, "training_mode is %" PRId64 "; it must be 0 or 1",
                           attrs->training_mode);
    if (!(attrs->momentum >= 0 && attrs->momentum <= 1))
        return twi_invalid(error, "momentum is %g; it must be 0 to 1", attrs->momentum);
    TWI_TRY(check_channels(call, 1, attrs->epsilon, error));
    for (int i = 0; i < 2; i++) {
        twi_tensor *running = &call->out[1 + i];
        if (running->given && !attrs->training_mode)
            return twi_invalid(error, "%s needs training_mode=1", running->name);
        TWI_TRY(twi_give_statistic(running, &call->in[TWI_NORM_MEAN + i].desc, call->in, error));
    }
    return TW_OK;
}

/* The running statistics have other axes than y, so no window of y is one of theirs. */
static uint32_t whole_in_batch(const twi_call *call, bool in_place)
{
    if (twi_has_statistics(call))
        return twi_row_from(&call->in[0].desc, 0);
    if (!call->op.batch_normalization.training_mode)
        return 0;
    return twi_unsplit_axes(call, twi_row_of_channel(&call->in[0].desc), in_place);
}

static const twi_attribute batch_attributes[twi_attributes_batch_normalization] = {
    TWI_ATTRIBUTE(batch_normalization, epsilon, FLOAT, "1e-05", NULL),
    TWI_ATTRIBUTE(batch_normalization, momentum, FLOAT, "0.9", NULL),
    TWI_ATTRIBUTE(batch_normalization, training_mode, INTEGER, "0", NULL),
};

const twi_form twi_form_batch_normalization = {
    .inputs = {X_SCALE_AND_BIAS, TWI_TENSOR("input_mean", .role = TW_ROLE_PARAMETER),
               TWI_TENSOR("input_var", .role = TW_ROLE_VARIANCE)},
    .outputs = {TWI_TENSOR("y"), TWI_TENSOR("running_mean", .optional = true),
                TWI_TENSOR("running_var", .optional = true)},
    .attributes = batch_attributes,
    .check = check_batch,
    .derive = derive_channels,
    .whole_axes = whole_in_batch,
};

static tw_status check_instance(twi_call *call, tw_error *error)
{
    return check_channels(call, 3, call->op.instance_normalization.epsilon, error);
}

static uint32_t whole_in_instance(const twi_call *call, bool in_place)
{
    return twi_unsplit_axes(call, twi_row_from(&call->in[0].desc, TWI_CHANNEL_AXIS + 1), in_place);
}

static const twi_attribute instance_attributes[twi_attributes_instance_normalization] = {
    TWI_ATTRIBUTE(instance_normalization, epsilon, FLOAT, "1e-05", NULL),
};

const twi_form twi_form_instance_normalization = {
    .inputs = {X_SCALE_AND_BIAS},
    .outputs = {TWI_TENSOR("y")},
    .attributes = instance_attributes,
    .check = check_instance,
    .derive = derive_channels,
    .whole_axes = whole_in_instance,
};

static tw_status check_group(twi_call *call, tw_error *error)
{
    const tw_group_normalization_attrs *attrs = &call->op.group_normalization;
    tw_dtype stashed = TW_DTYPE_UNSET;
    TWI_TRY(twi_need_stash_type(attrs->stash_type, &stashed, error));
    TWI_TRY(check_channels(call, 2, attrs->epsilon, error));
    const int64_t channels = call->in[0].desc.shape[TWI_CHANNEL_AXIS];
    if (attrs->num_groups > 0 && channels % attrs->num_groups == 0)
        return TW_OK;
    return twi_invalid(error,
                       "num_groups is %" PRId64 "; it must be above 0, and divide the %" PRId64
                       " channels of x",
                       attrs->num_groups, channels);
}

static uint32_t whole_in_group(const twi_call *call, bool in_place)
{
    (void)in_place;
    return twi_row_from(&call->in[0].desc, TWI_CHANNEL_AXIS);
}

static const twi_attribute group_attributes[twi_attributes_group_normalization] = {
    TWI_ATTRIBUTE(group_normalization, epsilon, FLOAT, "1e-05", NULL),
    TWI_ATTRIBUTE(group_normalization, num_groups, INTEGER, "1", NULL),
    TWI_ATTRIBUTE(group_normalization, stash_type, INTEGER, "1", NULL),
};

const twi_form twi_form_group_normalization = {
    .inputs = {X_SCALE_AND_BIAS},
    .outputs = {TWI_TENSOR("y")},
    .attributes = group_attributes,
    .check = check_group,
    .derive = derive_channels,
    .whole_axes = whole_in_group,
};

static tw_status need_amount(const char *name, float value, tw_error *error)
{
    if (isfinite(value) && value >= 0)
        return TW_OK;
    return twi_invalid(error, "%s is %g; it must be finite and not negative", name, value);
}

static tw_status check_lrn(twi_call *call, tw_error *error)
{
    const tw_lrn_attrs *attrs = &call->op.lrn;
    TWI_TRY(need_amount("alpha", attrs->alpha, error));
    TWI_TRY(need_amount("beta", attrs->beta, error));
    TWI_TRY(need_amount("bias", attrs->bias, error));
    if (attrs->size < 1)
        return twi_invalid(error, "size is %" PRId64 "; it must be 1 or more", attrs->size);
    TWI_TRY(twi_need_rank(&call->in[0], 2, error));
    return twi_give_normalized(call, error);
}

static const twi_attribute lrn_attributes[twi_attributes_lrn] = {
    TWI_ATTRIBUTE(lrn, alpha, FLOAT, "0.0001", NULL),
    TWI_ATTRIBUTE(lrn, beta, FLOAT, "0.75", NULL),
    TWI_ATTRIBUTE(lrn, bias, FLOAT, "1", NULL),
    TWI_ATTRIBUTE(lrn, size, INTEGER, "1", NULL),
};

const twi_form twi_form_lrn = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = lrn_attributes,
    .check = check_lrn,
};
