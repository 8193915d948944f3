/* What the forms of the normalizations share with each other and with their planners. A row is the
 * elements that are normalized together; a set of axes has a bit for each. */
#ifndef TWI_OPS_NORMALIZATION_H
#define TWI_OPS_NORMALIZATION_H

#include "src/ops/ops.h"

enum { TWI_CHANNEL_AXIS = 1 };

/* The inputs, as far as an operator has them. */
enum { TWI_NORM_X, TWI_NORM_SCALE, TWI_NORM_BIAS, TWI_NORM_MEAN, TWI_NORM_VARIANCE };

/* These take an axis as it is written, once it has been checked. */
static inline uint32_t twi_row_along(const tw_desc *x, int64_t axis)
{
    return UINT32_C(1) << (axis < 0 ? axis + x->rank : axis);
}

static inline uint32_t twi_row_from(const tw_desc *x, int64_t axis)
{
    return (UINT32_C(1) << x->rank) - twi_row_along(x, axis);
}

/* All of a channel. */
static inline uint32_t twi_row_of_channel(const tw_desc *x)
{
    return twi_row_from(x, 0) & ~twi_row_along(x, TWI_CHANNEL_AXIS);
}

static inline bool twi_has_statistics(const twi_call *call)
{
    return call->out[1].given || call->out[2].given;
}

/* For a form's whole_axes. */
uint32_t twi_unsplit_axes(const twi_call *call, uint32_t row, bool in_place);

tw_status twi_need_epsilon(float epsilon, tw_error *error);
/* `dtype` gets the type that it stands for. */
tw_status twi_need_stash_type(int64_t stash_type, tw_dtype *dtype, tw_error *error);
/* Gives y the type and shape of x. */
tw_status twi_give_normalized(twi_call *call, tw_error *error);
/* Gives an output that describes each row the type and shape of `wanted`. */
tw_status twi_give_statistic(twi_tensor *out, const tw_desc *wanted, const twi_tensor *x,
                             tw_error *error);

#endif
