/* What the forms of pooling and resize share with their planners. */
#ifndef TWI_POOLING_H
#define TWI_POOLING_H

#include "src/ops/sliding.h"

/* The window of max_pool or average_pool. */
tw_status twi_slide_pool(const twi_call *call, twi_sliding *sliding, tw_error *error);

/* Gives y the type of x. Neither may have scales along these axes, whose elements are mixed. */
tw_status twi_give_mixed_dtype(twi_call *call, uint32_t axes, tw_error *error);

#endif
