/* Which elements of a costly product are computed and judged. */
#ifndef VALIDATION_JUDGE_SAMPLE_H
#define VALIDATION_JUDGE_SAMPLE_H

#include "reference/reference.h"

/* Past so many products in all, the reference would take over five seconds. */
#define MOST_PRODUCTS 0x1p29

bool is_costly(const ref_call *call);

/* Marks the edges of the first output and a seeded sample of the rest, and returns their number. */
int64_t choose_sample(const ref_call *call, uint64_t seed, bool chosen[]);

#endif
