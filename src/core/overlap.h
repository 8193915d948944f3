/* Whether tensors share memory. `origin` is the byte at which a tensor's buffer starts within an
 * allocation that both lie in. */
#ifndef TWI_OVERLAP_H
#define TWI_OVERLAP_H

#include "src/core/desc.h"

/* False only if each stride steps over all the smaller ones, so that no two elements meet. */
bool twi_may_overlap_itself(const tw_desc *desc);

/* Exact for views side by side or interleaved; true when a short search cannot tell. */
bool twi_may_overlap(const tw_desc *a, int64_t a_origin, const tw_desc *b, int64_t b_origin);

/* Whether each index names the same bytes in both. */
bool twi_same_elements(const tw_desc *a, int64_t a_origin, const tw_desc *b, int64_t b_origin);

#endif
