/* The geometry of a window that slides along spatial axes. */
#include "src/ops/sliding.h"

#include <inttypes.h>

const char *const twi_auto_pads[] = {"notset", "same_upper", "same_lower", "valid", NULL};

tw_status twi_need_spatial_list(const char *name, const tw_list *list, int count, int64_t least,
                                tw_error *error)
{
    if (list->count && list->count != count)
        return twi_invalid(error, "%s has %" PRId64 " numbers; for the shape of x it needs %d",
                           name, list->count, count);
    for (int i = 0; i < list->count; i++)
        if (list->at[i] < least || list->at[i] > TWI_MAX_SLIDE)
            return twi_invalid(error, "%s has %" PRId64 "; each must be %" PRId64 " to 2^30", name,
                               list->at[i], least);
    return TW_OK;
}

static int64_t item_or(const tw_list *list, int index, int64_t otherwise)
{
    return list->count ? list->at[index] : otherwise;
}

tw_status twi_read_sliding(const twi_tensor *x, const twi_sliding_attrs *attrs,
                           twi_sliding *sliding, tw_error *error)
{
    const int axes = x->desc.rank - 2;
    if (axes < 1 || axes > TW_MAX_SPATIAL)
        return twi_invalid(error,
                           "%s has shape %s; it needs batches, channels and 1 to %d more axes",
                           x->name, twi_shape_text(&x->desc).chars, TW_MAX_SPATIAL);
    if (!attrs->kernel_shape.count)
        return twi_invalid(error, "kernel_shape is missing");
    TWI_TRY(twi_need_spatial_list("kernel_shape", &attrs->kernel_shape, axes, 1, error));
    TWI_TRY(twi_need_spatial_list("strides", &attrs->strides, axes, 1, error));
    TWI_TRY(twi_need_spatial_list("dilations", &attrs->dilations, axes, 1, error));
    TWI_TRY(twi_need_spatial_list("pads", &attrs->pads, 2 * axes, 0, error));
    sliding->axes = axes;
    for (int i = 0; i < axes; i++) {
        const twi_slide slide = {.in = x->desc.shape[2 + i],
                                 .kernel = attrs->kernel_shape.at[i],
                                 .stride = item_or(&attrs->strides, i, 1),
                                 .dilation = item_or(&attrs->dilations, i, 1),
                                 .before = item_or(&attrs->pads, i, 0),
                                 .after = item_or(&attrs->pads, axes + i, 0)};
        if (attrs->auto_pad != TW_AUTO_PAD_NOTSET && (slide.before || slide.after))
            return twi_invalid(error, "pads cannot go with auto_pad=%s",
                               twi_auto_pads[attrs->auto_pad]);
        if (slide.in > INT64_MAX / 4)
            return twi_invalid(error, "axis %d of %s is over 2^61 long", 2 + i, x->name);
        sliding->at[i] = slide;
    }
    return TW_OK;
}

int64_t twi_reach(const twi_slide *slide)
{
    return (slide->kernel - 1) * slide->dilation + 1;
}

void twi_share_padding(twi_slide *slide, tw_auto_pad auto_pad, int64_t total)
{
    const int64_t less = total >= 0 ? total / 2 : (total - 1) / 2;
    slide->before = auto_pad == TW_AUTO_PAD_SAME_UPPER ? less : total - less;
    slide->after = total - slide->before;
}

static void slide_to_same(twi_slide *slide, tw_auto_pad auto_pad)
{
    slide->out = (slide->in + slide->stride - 1) / slide->stride;
    const int64_t lacking = (slide->out - 1) * slide->stride + twi_reach(slide) - slide->in;
    twi_share_padding(slide, auto_pad, lacking > 0 ? lacking : 0);
}

tw_status twi_slide_over(const twi_tensor *x, const twi_sliding_attrs *attrs, twi_sliding *sliding,
                         tw_error *error)
{
    TWI_TRY(twi_read_sliding(x, attrs, sliding, error));
    for (int i = 0; i < sliding->axes; i++) {
        twi_slide *slide = &sliding->at[i];
        if (attrs->auto_pad == TW_AUTO_PAD_SAME_UPPER ||
            attrs->auto_pad == TW_AUTO_PAD_SAME_LOWER) {
            slide_to_same(slide, attrs->auto_pad);
            continue;
        }
        const int64_t padded = slide->before + slide->in + slide->after;
        const int64_t room = padded - twi_reach(slide);
        const bool up = attrs->ceil_mode && attrs->auto_pad == TW_AUTO_PAD_NOTSET;
        const int64_t overhang = up ? slide->stride - 1 : 0;
        if (room + overhang < 0)
            return twi_invalid(error,
                               "the kernel spans %" PRId64 " on axis %d, where %s has %" PRId64
                               " with its padding",
                               twi_reach(slide), 2 + i, x->name, padded);
        slide->out = (room + overhang) / slide->stride + 1;
        /* Rounding up adds no window that starts past the input. */
        if (up && (slide->out - 1) * slide->stride >= slide->before + slide->in)
            slide->out--;
    }
    return TW_OK;
}

tw_desc twi_slid_shape(const twi_sliding *sliding, int64_t batches, int64_t channels)
{
    tw_desc shape = {.rank = 2 + sliding->axes, .shape = {batches, channels}};
    for (int i = 0; i < sliding->axes; i++)
        shape.shape[2 + i] = sliding->at[i].out;
    return shape;
}
