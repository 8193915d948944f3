/* What convolution and pooling share. Their x is batches x channels x 1 to 3 spatial axes, in that
 * order whatever the layout, and a window slides along each spatial axis.
 *
 * `kernel_shape`, `strides` and `dilations` have a number for each spatial axis, from 1 to 2^30.
 * `pads` has what comes before each and then what comes after each, from 0 to 2^30. An empty list,
 * the default, means strides and dilations of 1, and no padding. */
#ifndef TWINOP_FAMILIES_SLIDING_H
#define TWINOP_FAMILIES_SLIDING_H

#include <twinop/families/list.h>

#define TW_MAX_SPATIAL 3

/* With any but the first, `pads` must be empty or all 0. */
typedef enum tw_auto_pad {
    TW_AUTO_PAD_NOTSET = 0,
    TW_AUTO_PAD_SAME_UPPER = 1, /* for ceil(length / stride) outputs; an odd one goes after */
    TW_AUTO_PAD_SAME_LOWER = 2, /* the odd one goes before */
    TW_AUTO_PAD_VALID = 3       /* none */
} tw_auto_pad;

#endif
