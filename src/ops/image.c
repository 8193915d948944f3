/* The operators of OpenVX. */
#include <inttypes.h>
#include <math.h>

#include "src/ops/ops.h"

/* f32 holds every coordinate up to here, and its product with such a coefficient is finite. */
enum { MOST_WARPED_SIDE = 1 << 24 };
#define MOST_COEFFICIENT 0x1p100f

static const char *const borders[] = {[TW_BORDER_UNDEFINED] = "undefined",
                                      [TW_BORDER_CONSTANT] = "constant",
                                      [TW_BORDER_REPLICATE] = "replicate",
                                      NULL};

static tw_status need_within(const char *name, int64_t value, int64_t least, int64_t most,
                             tw_error *error)
{
    if (value >= least && value <= most)
        return TW_OK;
    return twi_invalid(error, "%s is %" PRId64 "; it must be %" PRId64 " to %" PRId64, name, value,
                       least, most);
}

static tw_status need_pixel(const char *name, int64_t value, tw_dtype dtype, tw_error *error)
{
    const tw_dtype_info *type = tw_dtype_describe(dtype);
    return need_within(name, value, type->min, type->max, error);
}

/* An output with the shape of x, and valid in this box. */
static tw_status give_image(twi_tensor *out, tw_dtype dtype, const tw_desc *x, const tw_box *valid,
                            tw_error *error)
{
    TWI_TRY(twi_give_dtype(out, dtype, 0, error));
    TWI_TRY(twi_give_shape(out, x, error));
    if (out->given)
        twi_narrow_valid(&out->desc, valid);
    return TW_OK;
}

/* Each side of the valid region moves in by a pixel, unless a defined border lies beyond it. */
static tw_status check_neighbourhood(twi_call *call, tw_dtype result, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc;
    const bool undefined = call->op.filter.border == TW_BORDER_UNDEFINED;
    TWI_TRY(twi_need_rank(&call->in[0], 2, error));
    TWI_TRY(need_pixel("constant_value", call->op.filter.constant_value, TW_U8, error));
    tw_box valid = tw_desc_valid(x);
    for (int axis = x->rank - 2; axis < x->rank; axis++) {
        if ((undefined || valid.begin[axis] > 0) && valid.begin[axis] < valid.end[axis])
            valid.begin[axis]++;
        if (undefined || valid.end[axis] < x->shape[axis])
            valid.end[axis]--;
    }
    for (int i = 0; i < call->info->output_count; i++)
        TWI_TRY(give_image(&call->out[i], result, x, &valid, error));
    return TW_OK;
}

static tw_status check_filter(twi_call *call, tw_error *error)
{
    return check_neighbourhood(call, TW_U8, error);
}

static tw_status check_gradient(twi_call *call, tw_error *error)
{
    return check_neighbourhood(call, TW_S16, error);
}

static const twi_attribute filter_attributes[twi_attributes_filter] = {
    TWI_ATTRIBUTE(filter, border, CHOICE, "undefined", borders),
    TWI_ATTRIBUTE(filter, constant_value, INTEGER, "0", NULL),
};

const twi_form twi_form_filter = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = filter_attributes,
    .check = check_filter,
};

const twi_form twi_form_gradient = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("gx", .optional = true, .usual = true),
                TWI_TENSOR("gy", .optional = true, .usual = true)},
    .attributes = filter_attributes,
    .check = check_gradient,
};

static tw_status check_threshold(twi_call *call, tw_error *error)
{
    const tw_threshold_attrs *attrs = &call->op.threshold;
    const tw_dtype dtype = call->in[0].desc.dtype;
    TWI_TRY(need_pixel("value", attrs->value, dtype, error));
    TWI_TRY(need_pixel("lower", attrs->lower, dtype, error));
    TWI_TRY(need_pixel("upper", attrs->upper, dtype, error));
    TWI_TRY(need_pixel("true_value", attrs->true_value, TW_U8, error));
    TWI_TRY(need_pixel("false_value", attrs->false_value, TW_U8, error));
    TWI_TRY(twi_give_dtype(&call->out[0], TW_U8, 0, error));
    return twi_give_broadcast(&call->out[0], call->in, 1, error);
}

static const char *const threshold_types[] = {
    [TW_THRESHOLD_BINARY] = "binary", [TW_THRESHOLD_RANGE] = "range", NULL};

static const twi_attribute threshold_attributes[twi_attributes_threshold] = {
    TWI_ATTRIBUTE(threshold, type, CHOICE, "binary", threshold_types),
    TWI_ATTRIBUTE(threshold, value, INTEGER, "0", NULL),
    TWI_ATTRIBUTE(threshold, lower, INTEGER, "0", NULL),
    TWI_ATTRIBUTE(threshold, upper, INTEGER, "255", NULL),
    TWI_ATTRIBUTE(threshold, true_value, INTEGER, "255", NULL),
    TWI_ATTRIBUTE(threshold, false_value, INTEGER, "0", NULL),
};

const twi_form twi_form_threshold = {
    .inputs = {TWI_TENSOR("x", .in_place = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = threshold_attributes,
    .check = check_threshold,
};

static tw_status check_abs_diff(twi_call *call, tw_error *error)
{
    const twi_tensor *a = &call->in[0], *b = &call->in[1];
    TWI_TRY(twi_need_dtype(b, TWI_TYPES_PIXEL, error));
    TWI_TRY(twi_need_shape(b, &a->desc, error));
    const tw_dtype usual = a->desc.dtype == b->desc.dtype ? a->desc.dtype : TW_S16;
    TWI_TRY(twi_give_dtype(&call->out[0], usual, TW_DTYPE_BIT(TW_S16), error));
    return twi_give_broadcast(&call->out[0], call->in, 2, error);
}

const twi_form twi_form_abs_diff = {
    .inputs = {TWI_TENSOR("a", .in_place = true),
               TWI_TENSOR("b", .in_place = true, .own_type = true)},
    .outputs = {TWI_TENSOR("y")},
    .check = check_abs_diff,
};

/* Only the valid pixels are counted, so all of a valid image's bins are valid. */
static tw_status check_histogram(twi_call *call, tw_error *error)
{
    const tw_histogram_attrs *attrs = &call->op.histogram;
    const tw_desc *x = &call->in[0].desc;
    TWI_TRY(twi_need_rank(&call->in[0], 2, error));
    TWI_TRY(need_within("bins", attrs->bins, 1, INT32_MAX, error));
    TWI_TRY(need_within("offset", attrs->offset, INT32_MIN, INT32_MAX, error));
    TWI_TRY(need_within("range", attrs->range, 1, INT32_MAX, error));

    const int last = x->rank - 2;
    tw_desc counts = *x;
    counts.rank = last + 1;
    counts.shape[last] = attrs->bins;
    tw_box valid = tw_desc_valid(x);
    valid.begin[last] = 0;
    valid.end[last] = attrs->bins;
    return give_image(&call->out[0], TW_U32, &counts, &valid, error);
}

static const twi_attribute histogram_attributes[twi_attributes_histogram] = {
    TWI_ATTRIBUTE(histogram, bins, INTEGER, "256", NULL),
    TWI_ATTRIBUTE(histogram, offset, INTEGER, "0", NULL),
    TWI_ATTRIBUTE(histogram, range, INTEGER, "256", NULL),
};

const twi_form twi_form_histogram = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = histogram_attributes,
    .check = check_histogram,
};

/* Every sum starts at the first pixel. */
static tw_status check_integral_image(twi_call *call, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc;
    TWI_TRY(twi_need_rank(&call->in[0], 2, error));
    tw_box valid = tw_desc_valid(x);
    for (int axis = x->rank - 2; axis < x->rank; axis++)
        if (valid.begin[axis] > 0)
            valid.end[axis] = valid.begin[axis];
    return give_image(&call->out[0], TW_U32, x, &valid, error);
}

static uint32_t whole_images(const twi_call *call, bool in_place)
{
    (void)in_place;
    return UINT32_C(3) << (call->in[0].desc.rank - 2);
}

const twi_form twi_form_integral_image = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .check = check_integral_image,
    .whole_axes = whole_images,
};

static tw_status need_matrix(const tw_floats *matrix, tw_error *error)
{
    if (matrix->count != 6)
        return twi_invalid(error, "matrix has %" PRId64 " numbers; it needs 6, like 1,0,0,0,1,0",
                           matrix->count);
    for (int i = 0; i < 6; i++)
        if (!(fabsf(matrix->at[i]) <= MOST_COEFFICIENT))
            return twi_invalid(error, "matrix has %g; each number must be -2^100 to 2^100",
                               matrix->at[i]);
    return TW_OK;
}

static tw_status need_warped_sides(const twi_tensor *image, tw_error *error)
{
    const int64_t *sides = &image->desc.shape[image->desc.rank - 2];
    if (sides[0] <= MOST_WARPED_SIDE && sides[1] <= MOST_WARPED_SIDE)
        return TW_OK;
    return twi_unsupported(error, "%s has shape %s; an image's sides may be at most 2^24",
                           image->name, twi_shape_text(&image->desc).chars);
}

/* The caller may choose the size of y's images. No box describes which of their pixels come from
 * valid ones, so as in OpenVX all count as valid. */
static tw_status check_warp_affine(twi_call *call, tw_error *error)
{
    const twi_tensor *x = &call->in[0];
    twi_tensor *y = &call->out[0];
    TWI_TRY(twi_need_rank(x, 2, error));
    TWI_TRY(need_matrix(&call->op.warp_affine.matrix, error));
    TWI_TRY(need_pixel("constant_value", call->op.warp_affine.constant_value, TW_U8, error));

    tw_desc warped = x->desc;
    tw_box valid = tw_desc_valid(&x->desc);
    for (int axis = warped.rank - 2; axis < warped.rank; axis++) {
        if (y->desc.rank == warped.rank)
            warped.shape[axis] = y->desc.shape[axis];
        valid.begin[axis] = 0;
        valid.end[axis] = warped.shape[axis];
    }
    TWI_TRY(give_image(y, TW_U8, &warped, &valid, error));
    if (!tw_desc_elements(&x->desc) && tw_desc_elements(&y->desc) > 0)
        return twi_invalid(error, "x has shape %s, and so no pixel for y to take",
                           twi_shape_text(&x->desc).chars);
    TWI_TRY(need_warped_sides(x, error));
    return need_warped_sides(y, error);
}

static const char *const samplings[] = {
    [TW_SAMPLING_NEAREST] = "nearest", [TW_SAMPLING_BILINEAR] = "bilinear", NULL};

static const twi_attribute warp_affine_attributes[twi_attributes_warp_affine] = {
    TWI_ATTRIBUTE(warp_affine, matrix, FLOATS, "1,0,0,0,1,0", NULL),
    TWI_ATTRIBUTE(warp_affine, interpolation, CHOICE, "nearest", samplings),
    TWI_ATTRIBUTE(warp_affine, border, CHOICE, "undefined", borders),
    TWI_ATTRIBUTE(warp_affine, constant_value, INTEGER, "0", NULL),
};

const twi_form twi_form_warp_affine = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = warp_affine_attributes,
    .check = check_warp_affine,
};
