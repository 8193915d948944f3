/* What the forms of the movement family share with each other and with their planners. */
#ifndef TWI_MOVEMENT_H
#define TWI_MOVEMENT_H

#include "src/ops/ops.h"

/* An output that is made of x's elements. It starts as x, and a form changes what it moves. */
typedef struct twi_moved {
    const twi_tensor *x;
    int rank;
    int64_t shape[TW_MAX_RANK];
    tw_box valid;          /* may reach past the shape */
    int quant_axis;        /* in the output; -1 if there is none */
    int64_t first_channel; /* of x's scales and zero points */
} twi_moved;

twi_moved twi_moved_from(const twi_tensor *x);
/* Makes an axis of `moved` what an axis of its x is. */
void twi_move_axis(twi_moved *moved, int to, int from);
tw_status twi_give_moved(twi_tensor *out, const twi_moved *moved, tw_error *error);

/* Refuses an x that is quantized along this axis, for an operator that changes it. */
tw_status twi_need_one_scale(const twi_tensor *x, int axis, tw_error *error);
tw_status twi_need_count(const char *name, const tw_list *list, int64_t count, const char *why,
                         tw_error *error);

static inline bool twi_is_all_valid(const tw_desc *desc, int axis)
{
    const tw_box valid = tw_desc_valid(desc);
    return valid.end[axis] - valid.begin[axis] == desc->shape[axis];
}

/* The rest are for attributes that have been checked. */

static inline int twi_axis_of(const tw_desc *desc, int64_t written)
{
    return (int)(written < 0 ? written + desc->rank : written);
}

/* Where `axes` has this axis, or -1. An empty list stands for the first `count` axes. */
int twi_place_of_axis(const tw_desc *desc, const tw_list *axes, int64_t count, int axis);

/* The axis of x that becomes this axis of y. */
int twi_transposed_axis(const twi_call *call, int axis);

/* The indices start, start + step, ... of an axis of x. Fewer than two have a step of 1. */
typedef struct twi_range {
    int64_t start, step, length;
} twi_range;

twi_range twi_slice_range(const twi_call *call, int axis);
twi_range twi_split_range(const twi_call *call, int part);

/* An axis of pad's y is `before` new elements, then the `kept` of x, then more new ones. */
typedef struct twi_padding {
    int64_t before;
    twi_range kept;
} twi_padding;

twi_padding twi_pad_axis(const twi_call *call, int axis);

#endif
