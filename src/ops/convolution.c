/* The forms of the convolutions. */
#include <inttypes.h>

#include "src/ops/product.h"

enum { X, W, BIAS };

static bool is_transposed(const tw_op *op)
{
    return op->code == TW_CONV_TRANSPOSE;
}

static tw_status read_kernel_shape(const twi_call *call, tw_list *shape, tw_error *error)
{
    const tw_desc *x = &call->in[X].desc, *w = &call->in[W].desc;
    const tw_list *written = &call->op.conv.kernel_shape;
    if (w->rank != x->rank)
        return twi_invalid(error, "x has shape %s and w %s; they must have one rank",
                           twi_shape_text(x).chars, twi_shape_text(w).chars);
    bool agrees = written->count == w->rank - 2;
    for (int axis = 2; axis < w->rank; axis++) {
        if (w->shape[axis] < 1 || w->shape[axis] > TWI_MAX_SLIDE)
            return twi_invalid(error, "w has shape %s; each spatial axis must be 1 to 2^30 long",
                               twi_shape_text(w).chars);
        agrees &= written->at[shape->count] == w->shape[axis];
        shape->at[shape->count++] = w->shape[axis];
    }
    if (written->count && !agrees)
        return twi_invalid(error, "w has shape %s; kernel_shape must be its spatial axes, or empty",
                           twi_shape_text(w).chars);
    return TW_OK;
}

static tw_status spread_axis(const tw_conv_attrs *attrs, int axis, twi_slide *slide,
                             tw_error *error)
{
    const int64_t extra = attrs->output_padding.count ? attrs->output_padding.at[axis] : 0;
    if (extra >= slide->stride && extra >= slide->dilation)
        return twi_invalid(
            error, "output_padding has %" PRId64 "; each must be less than its stride or dilation",
            extra);
    if (slide->in < 1 || slide->in > INT64_MAX / 4 / slide->stride)
        return twi_invalid(
            error, "axis %d of x is %" PRId64 " long; times its stride, that must be 1 to 2^61",
            2 + axis, slide->in);
    const int64_t full = (slide->in - 1) * slide->stride + twi_reach(slide) + extra;
    const bool same =
        attrs->auto_pad == TW_AUTO_PAD_SAME_UPPER || attrs->auto_pad == TW_AUTO_PAD_SAME_LOWER;
    if (attrs->output_shape.count || same) {
        slide->out =
            attrs->output_shape.count ? attrs->output_shape.at[axis] : slide->in * slide->stride;
        twi_share_padding(slide, attrs->auto_pad, full > slide->out ? full - slide->out : 0);
        return TW_OK;
    }
    slide->out = full - slide->before - slide->after;
    if (slide->out < 1)
        return twi_invalid(error, "pads leave nothing of the %" PRId64 " elements on axis %d of y",
                           full, 2 + axis);
    return TW_OK;
}

tw_status twi_convolution_window(const twi_call *call, twi_sliding *sliding, tw_error *error)
{
    const tw_conv_attrs *attrs = &call->op.conv;
    twi_sliding_attrs window = {attrs->auto_pad, .strides = attrs->strides,
                                .dilations = attrs->dilations, .pads = attrs->pads};
    TWI_TRY(read_kernel_shape(call, &window.kernel_shape, error));
    if (!is_transposed(&call->op))
        return twi_slide_over(&call->in[X], &window, sliding, error);
    TWI_TRY(twi_read_sliding(&call->in[X], &window, sliding, error));
    TWI_TRY(
        twi_need_spatial_list("output_padding", &attrs->output_padding, sliding->axes, 0, error));
    TWI_TRY(twi_need_spatial_list("output_shape", &attrs->output_shape, sliding->axes, 1, error));
    for (int axis = 0; axis < sliding->axes; axis++)
        TWI_TRY(spread_axis(attrs, axis, &sliding->at[axis], error));
    return TW_OK;
}

/* Of y; negative if they are past counting. */
static int64_t channels_made(const tw_op *op, const tw_desc *w)
{
    int64_t channels = w->shape[0];
    return is_transposed(op) && __builtin_mul_overflow(w->shape[1], op->conv.group, &channels)
               ? -1
               : channels;
}

static tw_status check_channels(const twi_call *call, tw_error *error)
{
    const tw_desc *x = &call->in[X].desc, *w = &call->in[W].desc;
    const int64_t groups = call->op.conv.group, channels = x->shape[1];
    if (groups < 1 || channels % groups || channels_made(&call->op, w) < 0)
        return twi_invalid(error,
                           "group is %" PRId64 "; it must divide the %" PRId64 " channels of x",
                           groups, channels);
    const int axis = !is_transposed(&call->op);
    const int64_t wanted = axis ? channels / groups : channels;
    if (w->shape[axis] != wanted)
        return twi_invalid(error,
                           "w has shape %s; for the %" PRId64 " channels of x and group=%" PRId64
                           ", its axis %d must be %" PRId64 " long",
                           twi_shape_text(w).chars, channels, groups, axis, wanted);
    if (w->shape[0] % groups)
        return twi_invalid(error,
                           "group is %" PRId64 "; it must divide the %" PRId64 " filters of w",
                           groups, w->shape[0]);
    return TW_OK;
}

static tw_desc derive_bias(const tw_op *op, const tw_desc *x, const tw_desc *w)
{
    const int64_t channels = w->rank < 2 ? 0 : channels_made(op, w);
    return (tw_desc){.dtype = op->code == TW_Q_LINEAR_CONV ? TW_S32 : x->dtype,
                     .rank = 1,
                     .shape = {channels < 0 ? 0 : channels}};
}

static tw_status check_conv(twi_call *call, tw_error *error)
{
    const twi_tensor *x = &call->in[X], *w = &call->in[W];
    twi_sliding sliding;
    TWI_TRY(twi_convolution_window(call, &sliding, error));
    TWI_TRY(check_channels(call, error));
    if (twi_is_quantized(&x->desc)) {
        TWI_TRY(twi_need_factor(x, -1, error));
        TWI_TRY(twi_need_factor(w, 0, error));
    }
    const tw_desc bias = derive_bias(&call->op, &x->desc, &w->desc);
    if (call->in[BIAS].given) {
        TWI_TRY(twi_need_dtype(&call->in[BIAS], TW_DTYPE_BIT(bias.dtype), error));
        TWI_TRY(twi_need_shape(&call->in[BIAS], &bias, error));
    }
    TWI_TRY(twi_give_product_dtype(call, call->op.code == TW_CONV_INTEGER, error));
    const tw_desc shape = twi_slid_shape(&sliding, x->desc.shape[0], bias.shape[0]);
    return twi_give_shape(&call->out[0], &shape, error);
}

static uint32_t whole_axes(const twi_call *call, bool in_place)
{
    (void)in_place;
    return call->op.conv.group > 1 ? 1U << 1 : 0;
}

/* Each form takes as many as it declares. */
static const twi_attribute attributes[] = {
    TWI_ATTRIBUTE(conv, auto_pad, CHOICE, "notset", twi_auto_pads),
    TWI_ATTRIBUTE(conv, dilations, LIST, "", NULL),
    TWI_ATTRIBUTE(conv, group, INTEGER, "1", NULL),
    TWI_ATTRIBUTE(conv, kernel_shape, LIST, "", NULL),
    TWI_ATTRIBUTE(conv, pads, LIST, "", NULL),
    TWI_ATTRIBUTE(conv, strides, LIST, "", NULL),
    TWI_ATTRIBUTE(conv, output_padding, LIST, "", NULL),
    TWI_ATTRIBUTE(conv, output_shape, LIST, "", NULL),
};

#define FORM(quantized)                                                              \
    {                                                                                \
        .inputs = {TWI_TENSOR("x"), TWI_TENSOR("w", .own_type = (quantized)),        \
                   TWI_TENSOR("bias", .role = TW_ROLE_PARAMETER, .optional = true,   \
                              .usual = true)},                                       \
        .outputs = {TWI_TENSOR("y")}, .attributes = attributes, .check = check_conv, \
        .derive_bias = derive_bias, .whole_axes = whole_axes                         \
    }

const twi_form twi_form_conv = FORM(false);
const twi_form twi_form_conv_transpose = FORM(false);
const twi_form twi_form_conv_integer = FORM(true);
const twi_form twi_form_q_linear_conv = FORM(true);
