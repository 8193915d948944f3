/* The geometry of a window that slides along spatial axes: <twinop/families/sliding.h>. */
#ifndef TWI_SLIDING_H
#define TWI_SLIDING_H

#include "src/ops/ops.h"

#define TWI_MAX_SLIDE (INT64_C(1) << 30)

/* Tap t of output o reads the input at o * stride + t * dilation - before. */
typedef struct twi_slide {
    int64_t in, out, kernel, stride, dilation, before, after;
} twi_slide;

typedef struct twi_sliding {
    int axes;
    twi_slide at[TW_MAX_SPATIAL];
} twi_sliding;

typedef struct twi_sliding_attrs {
    tw_auto_pad auto_pad;
    tw_list kernel_shape, strides, dilations, pads;
    bool ceil_mode;
} twi_sliding_attrs;

extern const char *const twi_auto_pads[];

/* A list with `count` numbers from `least` to TWI_MAX_SLIDE, or with none. */
tw_status twi_need_spatial_list(const char *name, const tw_list *list, int count, int64_t least,
                                tw_error *error);
/* Checks the rank of x and the attributes, and gives all but `out` and the automatic padding. */
tw_status twi_read_sliding(const twi_tensor *x, const twi_sliding_attrs *attrs,
                           twi_sliding *sliding, tw_error *error);
/* The same, with those two as well. */
tw_status twi_slide_over(const twi_tensor *x, const twi_sliding_attrs *attrs, twi_sliding *sliding,
                         tw_error *error);
/* From the first tap to the last. */
int64_t twi_reach(const twi_slide *slide);
/* Splits automatic padding between the two ends. */
void twi_share_padding(twi_slide *slide, tw_auto_pad auto_pad, int64_t total);
/* The shape of the output. */
tw_desc twi_slid_shape(const twi_sliding *sliding, int64_t batches, int64_t channels);

#endif
