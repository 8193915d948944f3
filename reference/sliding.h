/* Where a sliding window goes along one spatial axis. */
#ifndef REFERENCE_SLIDING_H
#define REFERENCE_SLIDING_H

#include "reference/reference.h"

typedef struct ref_slide {
    int64_t length, places, taps, step, gap, lead, trail;
} ref_slide;

typedef struct ref_sliding_attrs {
    tw_auto_pad auto_pad;
    const tw_list *strides, *dilations, *pads;
    bool ceil_mode;
} ref_sliding_attrs;

/* As the attributes have it, with no `places` yet. Past the axes of x, one tap on one element. */
ref_slide ref_slide_written(const ref_sliding_attrs *attrs, const ref_tensor *x, int spatial_axis,
                            int64_t taps);
ref_slide ref_slide_along(const ref_sliding_attrs *attrs, const ref_tensor *x, int spatial_axis,
                          int64_t taps);

/* Outside 0 to length - 1 for a tap on the padding. */
static inline int64_t ref_tap(const ref_slide *slide, int64_t place, int64_t tap)
{
    return place * slide->step - slide->lead + tap * slide->gap;
}

#endif
