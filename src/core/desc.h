/* What the library asks of descriptors beyond the public helpers. */
#ifndef TWI_DESC_H
#define TWI_DESC_H

#include "src/core/error.h"

/* Gives the descriptor this shape, dense strides and no offset. */
void twi_desc_set_shape(tw_desc *desc, int rank, const int64_t shape[]);

bool twi_same_shape(const tw_desc *a, const tw_desc *b);

static inline size_t twi_item_bytes(const tw_desc *desc)
{
    return tw_dtype_describe(desc->dtype)->bytes;
}

static inline bool twi_is_quantized(const tw_desc *desc)
{
    return tw_dtype_describe(desc->dtype)->is_quantized;
}

/* The axis that scales and zero points run along, from 0; -1 if there is none. */
int twi_quant_axis(const tw_desc *desc);

tw_box twi_whole_box(const tw_desc *desc);
tw_status twi_box_check(const tw_box *box, const tw_desc *desc, const char *name, const char *what,
                        tw_error *error);

/* Narrows the valid region to its intersection with `box`. */
void twi_narrow_valid(tw_desc *desc, const tw_box *box);

#endif
