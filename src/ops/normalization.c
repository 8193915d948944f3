/* The normalizations along an axis or over the last axes, and the rules of all of them. */
#include "src/ops/normalization.h"

#include <inttypes.h>
#include <math.h>

/* A window may take some columns of a row that is one axis, unless the others are overwritten, or
 * the row has statistics to write. */
uint32_t twi_unsplit_axes(const twi_call *call, uint32_t row, bool in_place)
{
    return in_place || twi_has_statistics(call) || row & (row - 1) ? row : 0;
}

tw_status twi_need_epsilon(float epsilon, tw_error *error)
{
    if (isfinite(epsilon) && epsilon > 0)
        return TW_OK;
    return twi_invalid(error, "epsilon is %g; it must be finite and above 0", epsilon);
}

tw_status twi_need_stash_type(int64_t stash_type, tw_dtype *dtype, tw_error *error)
{
    enum { ONNX_FLOAT = 1, ONNX_BFLOAT16 = 16 };
    *dtype = stash_type == ONNX_FLOAT ? TW_F32 : TW_BF16;
    if (stash_type == ONNX_FLOAT || stash_type == ONNX_BFLOAT16)
        return TW_OK;
    return twi_invalid(error, "stash_type is %" PRId64 "; it must be 1 (f32) or 16 (bf16)",
                       stash_type);
}

static tw_status need_one_scale(const twi_tensor *tensor, tw_error *error)
{
    if (!twi_is_quantized(&tensor->desc) || !tensor->desc.quant.per_axis)
        return TW_OK;
    return twi_invalid(error, "%s is quantized per axis; it must have one scale", tensor->name);
}

tw_status twi_give_normalized(twi_call *call, tw_error *error)
{
    TWI_TRY(need_one_scale(&call->in[0], error));
    TWI_TRY(twi_give_dtype_like(&call->out[0], &call->in[0], error));
    TWI_TRY(need_one_scale(&call->out[0], error));
    return twi_give_shape(&call->out[0], &call->in[0].desc, error);
}

tw_status twi_give_statistic(twi_tensor *out, const tw_desc *wanted, const twi_tensor *x,
                             tw_error *error)
{
    if (out->given && tw_desc_elements(wanted) && !tw_desc_elements(&x->desc))
        return twi_invalid(error, "%s has shape %s, which leaves no elements for %s to describe",
                           x->name, twi_shape_text(&x->desc).chars, out->name);
    TWI_TRY(twi_give_dtype(out, wanted->dtype, 0, error));
    return twi_give_shape(out, wanted, error);
}

static tw_status check_mean_stddev_norm(twi_call *call, tw_error *error)
{
    TWI_TRY(twi_need_epsilon(call->op.mean_stddev_norm.epsilon, error));
    TWI_TRY(twi_need_rank(&call->in[0], 1, error));
    return twi_give_normalized(call, error);
}

static const twi_attribute mean_stddev_attributes[twi_attributes_mean_stddev_norm] = {
    TWI_ATTRIBUTE(mean_stddev_norm, epsilon, FLOAT, "1e-08", NULL),
};

const twi_form twi_form_mean_stddev_norm = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = mean_stddev_attributes,
    .check = check_mean_stddev_norm,
    .reads_rows = true,
};

static tw_status check_along(twi_call *call, int64_t written, tw_error *error)
{
    int axis = 0;
    TWI_TRY(twi_need_axis(&call->in[0], "axis", written, &axis, error));
    return twi_give_normalized(call, error);
}

static tw_status check_softmax(twi_call *call, tw_error *error)
{
    return check_along(call, call->op.softmax.axis, error);
}

static uint32_t whole_in_softmax(const twi_call *call, bool in_place)
{
    const uint32_t row = twi_row_along(&call->in[0].desc, call->op.softmax.axis);
    return twi_unsplit_axes(call, row, in_place);
}

static const twi_attribute softmax_attributes[twi_attributes_softmax] = {
    TWI_ATTRIBUTE(softmax, axis, INTEGER, "-1", NULL),
};

const twi_form twi_form_softmax = {
    .inputs = {TWI_TENSOR("x", .in_place = true, .neutral = -INFINITY)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = softmax_attributes,
    .check = check_softmax,
    .whole_axes = whole_in_softmax,
};

static tw_status check_lp(twi_call *call, tw_error *error)
{
    const int64_t p = call->op.lp_normalization.p;
    if (p != 1 && p != 2)
        return twi_invalid(error, "p is %" PRId64 "; it must be 1 or 2", p);
    return check_along(call, call->op.lp_normalization.axis, error);
}

static uint32_t whole_in_lp(const twi_call *call, bool in_place)
{
    const uint32_t row = twi_row_along(&call->in[0].desc, call->op.lp_normalization.axis);
    return twi_unsplit_axes(call, row, in_place);
}

static const twi_attribute lp_attributes[twi_attributes_lp_normalization] = {
    TWI_ATTRIBUTE(lp_normalization, axis, INTEGER, "-1", NULL),
    TWI_ATTRIBUTE(lp_normalization, p, INTEGER, "2", NULL),
};

const twi_form twi_form_lp_normalization = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = lp_attributes,
    .check = check_lp,
    .whole_axes = whole_in_lp,
};

static tw_status need_broadcast_to(const twi_tensor *parameter, const twi_tensor *x,
                                   tw_error *error)
{
    const tw_desc *own = &parameter->desc;
    const int lead = x->desc.rank - own->rank;
    bool fits = lead >= 0;
    for (int axis = 0; fits && axis < own->rank; axis++)
        fits = own->shape[axis] == 1 || own->shape[axis] == x->desc.shape[lead + axis];
    if (fits)
        return twi_need_dtype(parameter, TWI_TYPES_FLOAT, error);
    return twi_invalid(error, "%s has shape %s, which does not broadcast to the %s of %s",
                       parameter->name, twi_shape_text(own).chars, twi_shape_text(&x->desc).chars,
                       x->name);
}

/* rms_normalization has the same attributes, and fewer tensors. */
static tw_status check_layer(twi_call *call, tw_error *error)
{
    const tw_layer_normalization_attrs *attrs = &call->op.layer_normalization;
    const twi_tensor *x = &call->in[TWI_NORM_X];
    tw_desc statistic = x->desc;
    int first = 0;
    TWI_TRY(twi_need_epsilon(attrs->epsilon, error));
    TWI_TRY(twi_need_stash_type(attrs->stash_type, &statistic.dtype, error));
    TWI_TRY(twi_need_axis(x, "axis", attrs->axis, &first, error));
    for (int i = TWI_NORM_SCALE; i <= TWI_NORM_BIAS && call->in[i].given; i++)
        TWI_TRY(need_broadcast_to(&call->in[i], x, error));
    for (int axis = first; axis < statistic.rank; axis++)
        statistic.shape[axis] = 1;
    TWI_TRY(twi_give_statistic(&call->out[1], &statistic, x, error));
    TWI_TRY(twi_give_statistic(&call->out[2], &statistic, x, error));
    return twi_give_normalized(call, error);
}

/* The shape of a row. With a bad axis any will do, as the check then names the axis. */
static tw_desc derive_row(const tw_op *op, const tw_desc *x, int input)
{
    (void)input;
    const int64_t axis = op->layer_normalization.axis;
    const int rank =
        axis < -x->rank || axis >= x->rank ? 0 : (int)(axis < 0 ? -axis : x->rank - axis);
    return tw_desc_dense(x->dtype, rank, x->shape + x->rank - rank);
}

static uint32_t whole_in_layer(const twi_call *call, bool in_place)
{
    const uint32_t row = twi_row_from(&call->in[0].desc, call->op.layer_normalization.axis);
    return twi_unsplit_axes(call, row, in_place);
}

static const twi_attribute layer_attributes[twi_attributes_layer_normalization] = {
    TWI_ATTRIBUTE(layer_normalization, axis, INTEGER, "-1", NULL),
    TWI_ATTRIBUTE(layer_normalization, epsilon, FLOAT, "1e-05", NULL),
    TWI_ATTRIBUTE(layer_normalization, stash_type, INTEGER, "1", NULL),
};

const twi_form twi_form_layer_normalization = {
    .inputs = {TWI_TENSOR("x", .in_place = true), TWI_TENSOR("scale", .role = TW_ROLE_PARAMETER),
               TWI_TENSOR("bias", .role = TW_ROLE_PARAMETER, .optional = true, .usual = true)},
    .outputs = {TWI_TENSOR("y"), TWI_TENSOR("mean", .optional = true),
                TWI_TENSOR("inv_std_dev", .optional = true)},
    .attributes = layer_attributes,
    .check = check_layer,
    .derive = derive_row,
    .whole_axes = whole_in_layer,
};

const twi_form twi_form_rms_normalization = {
    .inputs = {TWI_TENSOR("x", .in_place = true), TWI_TENSOR("scale", .role = TW_ROLE_PARAMETER)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = layer_attributes,
    .check = check_layer,
    .derive = derive_row,
    .whole_axes = whole_in_layer,
};
