#include <inttypes.h>
#include <math.h>

#include "src/ops/ops.h"

#define NEED_FLAG(attrs, name) TWI_TRY(twi_need_flag(#name, (attrs)->name, error))

uint32_t twi_one_axis(const twi_call *call, int64_t axis)
{
    return UINT32_C(1) << (axis < 0 ? axis + call->in[0].desc.rank : axis);
}

uint32_t twi_reduce_axes(const twi_call *call)
{
    const tw_reduce_attrs *attrs = &call->op.reduce;
    if (!attrs->axes.count && !attrs->noop_with_empty_axes)
        return (UINT32_C(1) << call->in[0].desc.rank) - 1;
    uint32_t axes = 0;
    for (int i = 0; i < attrs->axes.count; i++)
        axes |= twi_one_axis(call, attrs->axes.at[i]);
    return axes;
}

static tw_status give_reduced_shape(twi_call *call, uint32_t axes, bool keep, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc;
    tw_desc y = {0};
    for (int axis = 0; axis < x->rank; axis++)
        if (keep || !(axes >> axis & 1))
            y.shape[y.rank++] = axes >> axis & 1 ? 1 : x->shape[axis];
    return twi_give_shape(&call->out[0], &y, error);
}

/* Scales along a kept axis follow it. Of those along a reduced one, the greatest has most room. */
static tw_quant reduced_quant(const tw_desc *x, uint32_t axes, bool keep)
{
    const int axis = twi_quant_axis(x);
    tw_quant quant = x->quant;
    if (axis < 0)
        return quant;
    if (!(axes >> axis & 1)) {
        quant.axis = keep ? axis : axis - __builtin_popcount(axes & ((1U << axis) - 1));
        return quant;
    }
    quant = (tw_quant){.scale = 1};
    for (int64_t i = 0; i < x->quant.count; i++)
        if (!i || x->quant.scales[i] > quant.scale)
            quant = (tw_quant){.scale = x->quant.scales[i], .zero = x->quant.zeros[i]};
    return quant;
}

static tw_status check_reduce(twi_call *call, tw_error *error)
{
    const tw_reduce_attrs *attrs = &call->op.reduce;
    const twi_tensor *x = &call->in[0];
    twi_tensor *y = &call->out[0];
    uint32_t named = 0;
    NEED_FLAG(attrs, keepdims);
    NEED_FLAG(attrs, noop_with_empty_axes);
    TWI_TRY(twi_need_axes(x, "axes", &attrs->axes, &named, error));
    const uint32_t axes = twi_reduce_axes(call);
    if (y->desc.dtype == TW_DTYPE_UNSET)
        y->desc.quant = reduced_quant(&x->desc, axes, attrs->keepdims);
    TWI_TRY(twi_give_dtype(y, x->desc.dtype, 0, error));
    return give_reduced_shape(call, axes, attrs->keepdims, error);
}

static const twi_attribute reduce_attributes[twi_attributes_reduce] = {
    TWI_ATTRIBUTE(reduce, axes, LIST, "", NULL),
    TWI_ATTRIBUTE(reduce, keepdims, INTEGER, "1", NULL),
    TWI_ATTRIBUTE(reduce, noop_with_empty_axes, INTEGER, "0", NULL),
};

#define REDUCING(neutral_term)                                                                \
    {                                                                                         \
        .inputs = {TWI_TENSOR("x", .neutral = (neutral_term))}, .outputs = {TWI_TENSOR("y")}, \
        .attributes = reduce_attributes, .check = check_reduce                                \
    }

const twi_form twi_form_reduce = REDUCING(0);
const twi_form twi_form_reduce_prod = REDUCING(1);
const twi_form twi_form_reduce_log_sum_exp = REDUCING(-INFINITY);

static tw_status check_arg(twi_call *call, tw_error *error)
{
    const tw_arg_attrs *attrs = &call->op.arg;
    const twi_tensor *x = &call->in[0];
    int axis = 0;
    NEED_FLAG(attrs, keepdims);
    NEED_FLAG(attrs, select_last_index);
    TWI_TRY(twi_need_axis(x, "axis", attrs->axis, &axis, error));
    if (!x->desc.shape[axis])
        return twi_invalid(error, "x has shape %s, so axis %d has no index to give",
                           twi_shape_text(&x->desc).chars, axis);
    TWI_TRY(twi_give_dtype(&call->out[0], TW_S64, 0, error));
    return give_reduced_shape(call, 1U << axis, attrs->keepdims, error);
}

static const twi_attribute arg_attributes[twi_attributes_arg] = {
    TWI_ATTRIBUTE(arg, axis, INTEGER, "0", NULL),
    TWI_ATTRIBUTE(arg, keepdims, INTEGER, "1", NULL),
    TWI_ATTRIBUTE(arg, select_last_index, INTEGER, "0", NULL),
};

const twi_form twi_form_arg = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = arg_attributes,
    .check = check_arg,
};

static tw_status check_cum_sum(twi_call *call, tw_error *error)
{
    const tw_cum_sum_attrs *attrs = &call->op.cum_sum;
    int axis = 0;
    NEED_FLAG(attrs, exclusive);
    NEED_FLAG(attrs, reverse);
    TWI_TRY(twi_need_axis(&call->in[0], "axis", attrs->axis, &axis, error));
    TWI_TRY(twi_give_dtype_like(&call->out[0], &call->in[0], error));
    return twi_give_shape(&call->out[0], &call->in[0].desc, error);
}

static uint32_t summed_axis(const twi_call *call, bool in_place)
{
    (void)in_place;
    return twi_one_axis(call, call->op.cum_sum.axis);
}

static const twi_attribute cum_sum_attributes[twi_attributes_cum_sum] = {
    TWI_ATTRIBUTE(cum_sum, axis, INTEGER, "0", NULL),
    TWI_ATTRIBUTE(cum_sum, exclusive, INTEGER, "0", NULL),
    TWI_ATTRIBUTE(cum_sum, reverse, INTEGER, "0", NULL),
};

const twi_form twi_form_cum_sum = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = cum_sum_attributes,
    .check = check_cum_sum,
    .whole_axes = summed_axis,
};

static tw_status check_top_k(twi_call *call, tw_error *error)
{
    const tw_top_k_attrs *attrs = &call->op.top_k;
    const twi_tensor *x = &call->in[0];
    twi_tensor *y = &call->out[0], *indices = &call->out[1];
    int axis = 0;
    NEED_FLAG(attrs, largest);
    NEED_FLAG(attrs, sorted);
    TWI_TRY(twi_need_axis(x, "axis", attrs->axis, &axis, error));
    if (attrs->k < 0 || attrs->k > x->desc.shape[axis])
        return twi_invalid(error,
                           "k is %" PRId64 "; it must be 0 to %" PRId64 ", the length of axis %d",
                           attrs->k, x->desc.shape[axis], axis);
    if (twi_quant_axis(&x->desc) == axis)
        return twi_invalid(error, "x is quantized along axis %d, whose elements change places",
                           axis);
    tw_desc shape = x->desc;
    shape.shape[axis] = attrs->k;
    TWI_TRY(twi_give_shape(y, &shape, error));
    TWI_TRY(twi_give_dtype_of(y, x, error));
    TWI_TRY(twi_give_shape(indices, &shape, error));
    return twi_give_dtype(indices, TW_S64, 0, error);
}

static uint32_t sorted_axis(const twi_call *call, bool in_place)
{
    (void)in_place;
    return twi_one_axis(call, call->op.top_k.axis);
}

static const twi_attribute top_k_attributes[twi_attributes_top_k] = {
    TWI_ATTRIBUTE(top_k, k, INTEGER, "1", NULL),
    TWI_ATTRIBUTE(top_k, axis, INTEGER, "-1", NULL),
    TWI_ATTRIBUTE(top_k, largest, INTEGER, "1", NULL),
    TWI_ATTRIBUTE(top_k, sorted, INTEGER, "1", NULL),
};

const twi_form twi_form_top_k = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y", .optional = true, .usual = true),
                TWI_TENSOR("indices", .optional = true, .usual = true)},
    .attributes = top_k_attributes,
    .check = check_top_k,
    .whole_axes = sorted_axis,
};
