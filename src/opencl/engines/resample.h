/* The host's side of kernels/engines/resample.cl: each output is made from some elements of x. */
#ifndef TWI_ENGINES_RESAMPLE_H
#define TWI_ENGINES_RESAMPLE_H

#include "src/opencl/engines/shared.h"

enum { TWI_RESAMPLE_BUFFERS = 4, TWI_WIDEST_VECTOR = 16 /* elements */ };

/* A step over y, with the engine's operands and scalars. The kernel itself moves through x along
 * `axes`, which has a bit for each. With `moves`, it sees only the elements' bits; with `scales`,
 * it goes from the quantization of x to that of y. */
twi_step *twi_add_resampling(tw_plan *plan, const char *source, uint32_t axes, bool moves,
                             bool scales);

/* Whether x is quantized, and y in another way. */
bool twi_requantizes(const twi_call *call);

/* An operand with no buffer, whose place is a number for the kernel. */
void twi_add_counter(twi_step *step, int axis, int64_t first, int64_t stride);

/* Whether y's innermost axis is x's too, and none of `axes`. */
bool twi_shares_taps(const twi_step *step);

/* Vectors lie along `step->order[0]`; without `vectors` they have one element. */
tw_status twi_build_resampling(twi_step *step, const char *kernel, bool vectors, tw_error *error);

#endif
