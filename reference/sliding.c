/* Where a sliding window goes along one spatial axis. */
#include "reference/sliding.h"

ref_slide ref_slide_written(const ref_sliding_attrs *attrs, const ref_tensor *x, int spatial_axis,
                            int64_t taps)
{
    ref_slide slide = {.length = 1, .taps = 1, .step = 1, .gap = 1};
    if (2 + spatial_axis >= x->rank)
        return slide;
    slide.length = x->shape[2 + spatial_axis];
    slide.taps = taps;
    if (attrs->strides->count)
        slide.step = attrs->strides->at[spatial_axis];
    if (attrs->dilations->count)
        slide.gap = attrs->dilations->at[spatial_axis];
    if (attrs->pads->count) {
        slide.lead = attrs->pads->at[spatial_axis];
        slide.trail = attrs->pads->at[x->rank - 2 + spatial_axis];
    }
    return slide;
}

ref_slide ref_slide_along(const ref_sliding_attrs *attrs, const ref_tensor *x, int spatial_axis,
                          int64_t taps)
{
    ref_slide slide = ref_slide_written(attrs, x, spatial_axis, taps);
    if (attrs->auto_pad == TW_AUTO_PAD_SAME_UPPER || attrs->auto_pad == TW_AUTO_PAD_SAME_LOWER) {
        slide.places = slide.length / slide.step + (slide.length % slide.step != 0);
        const int64_t over = ref_tap(&slide, slide.places - 1, slide.taps - 1) + 1 - slide.length;
        if (over > 0) {
            slide.lead = over / 2 + (attrs->auto_pad == TW_AUTO_PAD_SAME_LOWER ? over % 2 : 0);
            slide.trail = over - slide.lead;
        }
        return slide;
    }
    const int64_t spare = slide.length + slide.trail - 1 - ref_tap(&slide, 0, slide.taps - 1);
    slide.places = 1 + spare / slide.step;
    if (attrs->ceil_mode && attrs->auto_pad == TW_AUTO_PAD_NOTSET) {
        slide.places += spare % slide.step > 0;
        slide.places -= ref_tap(&slide, slide.places - 1, 0) >= slide.length;
    }
    return slide;
}
