/* What the forms of matrix products and convolutions share, and tell their planners. */
#ifndef TWI_OPS_PRODUCT_H
#define TWI_OPS_PRODUCT_H

#include "src/ops/sliding.h"

/* product.c */
/* A quantized factor has 8 bits, and may have a scale for each index of `axis` alone, unless that
 * is negative. */
tw_status twi_need_factor(const twi_tensor *factor, int axis, tw_error *error);
/* The type of y: s32 if `whole`, else like the first input's. */
tw_status twi_give_product_dtype(twi_call *call, bool whole, tw_error *error);

/* matrix.c. The axes of one operand; a vector has no `side`, which is then -1. */
typedef struct twi_matrix_axes {
    int side, depth, batches;
} twi_matrix_axes;

twi_matrix_axes twi_matrix_axes_of(const tw_op *op, const tw_desc *operand, int input);

/* convolution.c. For conv_transpose, `before` is what is cut from the start of y. */
tw_status twi_convolution_window(const twi_call *call, twi_sliding *sliding, tw_error *error);

#endif
