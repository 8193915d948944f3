#include "src/ops/pooling.h"

enum { FIRST_SPATIAL = 2 };

uint32_t twi_spatial_axes(const twi_call *call)
{
    return (UINT32_C(1) << call->in[0].desc.rank) - (UINT32_C(1) << FIRST_SPATIAL);
}

static tw_status need_one_scale(const twi_tensor *tensor, uint32_t axes, tw_error *error)
{
    const int axis = twi_quant_axis(&tensor->desc);
    if (axis < 0 || !(axes >> axis & 1))
        return TW_OK;
    return twi_invalid(error, "%s is quantized along axis %d, which is resampled", tensor->name,
                       axis);
}

tw_status twi_give_mixed_dtype(twi_call *call, uint32_t axes, tw_error *error)
{
    twi_tensor *y = &call->out[0];
    TWI_TRY(need_one_scale(&call->in[0], axes, error));
    TWI_TRY(twi_give_dtype_like(y, &call->in[0], error));
    TWI_TRY(tw_desc_check(&y->desc, y->name, error));
    return need_one_scale(y, axes, error);
}

#define SLIDING_OF(attrs)                                                                         \
    (twi_sliding_attrs)                                                                           \
    {                                                                                             \
        (attrs).auto_pad, (attrs).kernel_shape, (attrs).strides, (attrs).dilations, (attrs).pads, \
            (attrs).ceil_mode                                                                     \
    }

tw_status twi_slide_pool(const twi_call *call, twi_sliding *sliding, tw_error *error)
{
    const twi_sliding_attrs attrs = call->op.code == TW_MAX_POOL
                                        ? SLIDING_OF(call->op.max_pool)
                                        : SLIDING_OF(call->op.average_pool);
    return twi_slide_over(&call->in[0], &attrs, sliding, error);
}

/* How many windows start before this place in x. */
static int64_t windows_before(const twi_slide *slide, int64_t place)
{
    const int64_t padded = place + slide->before;
    const int64_t count = padded > 0 ? (padded - 1) / slide->stride + 1 : 0;
    return count < slide->out ? count : slide->out;
}

/* An output is valid if its window, but for the padding, lies within what is valid of x. */
static tw_box valid_windows(const tw_desc *x, const twi_sliding *sliding)
{
    tw_box box = tw_desc_valid(x);
    for (int i = 0; i < sliding->axes; i++) {
        const twi_slide *slide = &sliding->at[i];
        int64_t *begin = &box.begin[FIRST_SPATIAL + i], *end = &box.end[FIRST_SPATIAL + i];
        *begin = *begin ? windows_before(slide, *begin) : 0;
        *end = *end < slide->in ? windows_before(slide, *end - twi_reach(slide) + 1) : slide->out;
    }
    return box;
}

static tw_status check_pool(twi_call *call, int64_t ceil_mode, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc;
    twi_sliding sliding;
    TWI_TRY(twi_need_flag("ceil_mode", ceil_mode, error));
    TWI_TRY(twi_slide_pool(call, &sliding, error));
    const tw_desc shape = twi_slid_shape(&sliding, x->shape[0], x->shape[1]);
    const tw_box valid = valid_windows(x, &sliding);
    for (twi_tensor *out = call->out; out < call->out + TWI_MAX_OUTPUTS && out->given; out++) {
        TWI_TRY(twi_give_shape(out, &shape, error));
        twi_narrow_valid(&out->desc, &valid);
    }
    return twi_give_mixed_dtype(call, twi_spatial_axes(call), error);
}

static tw_status check_max_pool(twi_call *call, tw_error *error)
{
    const tw_max_pool_attrs *attrs = &call->op.max_pool;
    TWI_TRY(twi_need_flag("storage_order", attrs->storage_order, error));
    TWI_TRY(check_pool(call, attrs->ceil_mode, error));
    return twi_give_dtype(&call->out[1], TW_S64, 0, error);
}

static tw_status check_average_pool(twi_call *call, tw_error *error)
{
    const tw_average_pool_attrs *attrs = &call->op.average_pool;
    TWI_TRY(twi_need_flag("count_include_pad", attrs->count_include_pad, error));
    return check_pool(call, attrs->ceil_mode, error);
}

#define WINDOW_ATTRIBUTES(form)                                                                  \
    TWI_ATTRIBUTE(form, kernel_shape, LIST, "", NULL),                                           \
        TWI_ATTRIBUTE(form, strides, LIST, "", NULL), TWI_ATTRIBUTE(form, pads, LIST, "", NULL), \
        TWI_ATTRIBUTE(form, dilations, LIST, "", NULL),                                          \
        TWI_ATTRIBUTE(form, auto_pad, CHOICE, "notset", twi_auto_pads),                          \
        TWI_ATTRIBUTE(form, ceil_mode, INTEGER, "0", NULL)

static const twi_attribute max_attributes[twi_attributes_max_pool] = {
    WINDOW_ATTRIBUTES(max_pool),
    TWI_ATTRIBUTE(max_pool, storage_order, INTEGER, "0", NULL),
};

const twi_form twi_form_max_pool = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y"), TWI_TENSOR("indices", .optional = true)},
    .attributes = max_attributes,
    .check = check_max_pool,
};

static const twi_attribute average_attributes[twi_attributes_average_pool] = {
    WINDOW_ATTRIBUTES(average_pool),
    TWI_ATTRIBUTE(average_pool, count_include_pad, INTEGER, "0", NULL),
};

const twi_form twi_form_average_pool = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = average_attributes,
    .check = check_average_pool,
};

static tw_status check_global_pool(twi_call *call, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc;
    TWI_TRY(twi_need_rank(&call->in[0], FIRST_SPATIAL + 1, error));
    tw_desc shape = *x;
    tw_box valid = tw_desc_valid(x);
    for (int axis = FIRST_SPATIAL; axis < x->rank; axis++) {
        shape.shape[axis] = 1;
        valid.end[axis] = valid.end[axis] - valid.begin[axis] == x->shape[axis];
        valid.begin[axis] = 0;
    }
    TWI_TRY(twi_give_shape(&call->out[0], &shape, error));
    twi_narrow_valid(&call->out[0].desc, &valid);
    return twi_give_mixed_dtype(call, twi_spatial_axes(call), error);
}

const twi_form twi_form_global_pool = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .check = check_global_pool,
};
