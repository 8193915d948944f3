#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "src/ops/pooling.h"
#include "src/ops/resampling.h"

static tw_status need_count(const char *name, int64_t count, int64_t wanted, tw_error *error)
{
    if (!count || count == wanted)
        return TW_OK;
    return twi_invalid(error, "%s has %" PRId64 " numbers; for the axes of x it needs %" PRId64,
                       name, count, wanted);
}

static tw_status too_long(int number, tw_error *error)
{
    return twi_unsupported(error, "axis %d changes, so it can be 2^24 long at most, in x and in y",
                           number);
}

static tw_status read_scale(float scale, int number, twi_resampling *axis, tw_error *error)
{
    if (!(scale > 0 && scale <= FLT_MAX))
        return twi_invalid(error, "scales has %g; each must be finite and above 0", scale);
    if (scale == 1 || !axis->in)
        return TW_OK;
    const double out = floor((double)axis->in * scale);
    if (axis->in > TW_MAX_RESIZED_LENGTH || out > TW_MAX_RESIZED_LENGTH)
        return too_long(number, error);
    axis->out = (int64_t)out;
    if (!axis->out)
        return TW_OK;
    while (fmod((double)axis->down * scale, 1) != 0)
        axis->down *= 2;
    axis->up = (int64_t)((double)axis->down * scale);
    return TW_OK;
}

static tw_status read_size(const tw_resize_attrs *attrs, int64_t size, int number,
                           twi_resampling *axis, tw_error *error)
{
    const bool stretches = attrs->keep_aspect_ratio_policy == TW_ASPECT_STRETCH;
    if (size < 0)
        return twi_invalid(error, "sizes has %" PRId64 "; none may be negative", size);
    if (size == axis->in && stretches)
        return TW_OK;
    if (!axis->in)
        return twi_invalid(error, "x is empty along axis %d, so sizes gives it no scale", number);
    if (axis->in > TW_MAX_RESIZED_LENGTH || size > TW_MAX_RESIZED_LENGTH)
        return too_long(number, error);
    axis->out = axis->up = size;
    axis->down = axis->in;
    return TW_OK;
}

static tw_status read_roi(float start, float end, twi_resampling *axis, tw_error *error)
{
    if (!(fabsf(start) <= TWI_MAX_ROI && fabsf(end) <= TWI_MAX_ROI))
        return twi_invalid(error, "roi goes from %g to %g; each must be -%d to %d", start, end,
                           TWI_MAX_ROI, TWI_MAX_ROI);
    axis->start = llrint((double)start * TWI_WHOLE_ROI);
    axis->end = llrint((double)end * TWI_WHOLE_ROI);
    return TW_OK;
}

static void keep_aspect_ratio(bool least, const int named[], int count, twi_resampling axes[])
{
    twi_resampling chosen = axes[named[0]];
    for (int i = 1; i < count; i++) {
        const twi_resampling *axis = &axes[named[i]];
        if ((axis->up * chosen.down < chosen.up * axis->down) == least)
            chosen = *axis;
    }
    for (int i = 0; i < count; i++) {
        twi_resampling *axis = &axes[named[i]];
        axis->up = chosen.up;
        axis->down = chosen.down;
        axis->out = (2 * axis->in * axis->up + axis->down) / (2 * axis->down);
    }
}

static tw_status mark_changes(twi_resampling axes[], int rank, tw_error *error)
{
    int changing = 0;
    for (int number = 0; number < rank; number++) {
        twi_resampling *axis = &axes[number];
        axis->changes = axis->out != axis->in || axis->up != axis->down || axis->start != 0 ||
                        axis->end != TWI_WHOLE_ROI;
        if (axis->changes &&
            (axis->in > TW_MAX_RESIZED_LENGTH || axis->out > TW_MAX_RESIZED_LENGTH))
            return too_long(number, error);
        changing += axis->changes;
    }
    if (changing > TW_MAX_RESIZED_AXES)
        return twi_unsupported(error, "%d axes change; at most %d can at once", changing,
                               TW_MAX_RESIZED_AXES);
    return TW_OK;
}

tw_status twi_resample(const twi_call *call, twi_resampling axes[TW_MAX_RANK], tw_error *error)
{
    const tw_resize_attrs *attrs = &call->op.resize;
    const tw_desc *x = &call->in[0].desc;
    const int count = attrs->axes.count ? (int)attrs->axes.count : x->rank;
    const bool crops = attrs->coordinate_transformation_mode == TW_COORDINATES_TF_CROP_AND_RESIZE;
    uint32_t given = 0;
    for (int i = 0; i < x->rank; i++)
        axes[i] = (twi_resampling){
            .in = x->shape[i], .out = x->shape[i], .up = 1, .down = 1, .end = TWI_WHOLE_ROI};
    TWI_TRY(twi_need_rank(&call->in[0], 1, error));
    TWI_TRY(twi_need_axes(&call->in[0], "axes", &attrs->axes, &given, error));
    if (!attrs->scales.count == !attrs->sizes.count)
        return twi_invalid(error, "it needs either scales or sizes, and has %s",
                           attrs->scales.count ? "both" : "neither");
    TWI_TRY(need_count("scales", attrs->scales.count, count, error));
    TWI_TRY(need_count("sizes", attrs->sizes.count, count, error));
    TWI_TRY(need_count("roi", crops ? attrs->roi.count : 0, 2 * (int64_t)count, error));

    int named[TW_MAX_RANK] = {0};
    for (int i = 0; i < count; i++) {
        named[i] = attrs->axes.count ? (int)(attrs->axes.at[i] + x->rank) % x->rank : i;
        twi_resampling *axis = &axes[named[i]];
        TWI_TRY(attrs->scales.count ? read_scale(attrs->scales.at[i], named[i], axis, error)
                                    : read_size(attrs, attrs->sizes.at[i], named[i], axis, error));
        if (crops && attrs->roi.count)
            TWI_TRY(read_roi(attrs->roi.at[i], attrs->roi.at[count + i], axis, error));
    }
    if (attrs->sizes.count && attrs->keep_aspect_ratio_policy != TW_ASPECT_STRETCH)
        keep_aspect_ratio(attrs->keep_aspect_ratio_policy == TW_ASPECT_NOT_LARGER, named, count,
                          axes);
    return mark_changes(axes, x->rank, error);
}

/* Samples move one way along x, so those that take only valid elements lie side by side. */
static void find_valid(const tw_resize_attrs *attrs, const twi_resampling *axis, int64_t *begin,
                       int64_t *end)
{
    const int64_t first = *begin, past = *end;
    *begin = 0;
    *end = past - first == axis->in ? axis->out : 0;
    for (int64_t i = 0; past - first < axis->in && i < axis->out; i++) {
        const twi_sample sample = twi_sample_at(attrs, axis, i);
        const bool filters = attrs->mode != TW_RESIZE_NEAREST;
        const int64_t radius = twi_filter_radius(attrs, axis);
        if (twi_within(axis, filters ? sample.floor + 1 - radius : sample.nearest) < first ||
            twi_within(axis, filters ? sample.floor + radius : sample.nearest) >= past)
            continue;
        *begin = *end ? *begin : i;
        *end = i + 1;
    }
}

static tw_status check_filter(const twi_call *call, tw_error *error)
{
    const tw_resize_attrs *attrs = &call->op.resize;
    const tw_dtype_info *type = tw_dtype_describe(call->in[0].desc.dtype);
    TWI_TRY(twi_need_flag("antialias", attrs->antialias, error));
    TWI_TRY(twi_need_flag("exclude_outside", attrs->exclude_outside, error));
    if (attrs->mode == TW_RESIZE_CUBIC &&
        !(attrs->cubic_coeff_a >= -3 && attrs->cubic_coeff_a <= 0))
        return twi_invalid(error, "cubic_coeff_a is %g; it must be -3 to 0", attrs->cubic_coeff_a);
    if (attrs->mode != TW_RESIZE_NEAREST && !type->is_float &&
        (type->bytes > 2 || call->in[0].desc.dtype == TW_BOOL))
        return twi_unsupported(error, "x is %s, which only mode=nearest takes", type->name);
    return TW_OK;
}

static tw_status check_resize(twi_call *call, tw_error *error)
{
    twi_resampling axes[TW_MAX_RANK];
    TWI_TRY(check_filter(call, error));
    TWI_TRY(twi_resample(call, axes, error));
    tw_desc shape = call->in[0].desc;
    tw_box valid = tw_desc_valid(&shape);
    uint32_t changing = 0;
    for (int i = 0; i < shape.rank; i++) {
        if (!axes[i].changes)
            continue;
        changing |= 1U << i;
        shape.shape[i] = axes[i].out;
        find_valid(&call->op.resize, &axes[i], &valid.begin[i], &valid.end[i]);
    }
    TWI_TRY(twi_give_shape(&call->out[0], &shape, error));
    twi_narrow_valid(&call->out[0].desc, &valid);
    return twi_give_mixed_dtype(call, changing, error);
}

static const char *const modes[] = {"nearest", "linear", "cubic", NULL};
static const char *const coordinates[] = {"half_pixel",
                                          "half_pixel_symmetric",
                                          "pytorch_half_pixel",
                                          "align_corners",
                                          "asymmetric",
                                          "tf_crop_and_resize",
                                          NULL};
static const char *const roundings[] = {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil",
                                        NULL};
static const char *const policies[] = {"stretch", "not_larger", "not_smaller", NULL};

static const twi_attribute attributes[twi_attributes_resize] = {
    TWI_ATTRIBUTE(resize, mode, CHOICE, "nearest", modes),
    TWI_ATTRIBUTE(resize, scales, FLOATS, "", NULL),
    TWI_ATTRIBUTE(resize, sizes, LIST, "", NULL),
    TWI_ATTRIBUTE(resize, axes, LIST, "", NULL),
    TWI_ATTRIBUTE(resize, keep_aspect_ratio_policy, CHOICE, "stretch", policies),
    TWI_ATTRIBUTE(resize, coordinate_transformation_mode, CHOICE, "half_pixel", coordinates),
    TWI_ATTRIBUTE(resize, nearest_mode, CHOICE, "round_prefer_floor", roundings),
    TWI_ATTRIBUTE(resize, cubic_coeff_a, FLOAT, "-0.75", NULL),
    TWI_ATTRIBUTE(resize, antialias, INTEGER, "0", NULL),
    TWI_ATTRIBUTE(resize, exclude_outside, INTEGER, "0", NULL),
    TWI_ATTRIBUTE(resize, roi, FLOATS, "", NULL),
    TWI_ATTRIBUTE(resize, extrapolation_value, FLOAT, "0", NULL),
};

const twi_form twi_form_resize = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = attributes,
    .check = check_resize,
};
