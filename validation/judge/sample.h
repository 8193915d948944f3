/* Which elements of a costly product are computed and judged. */
#ifndef VALIDATION_JUDGE_SAMPLE_H
#define VALIDATION_JUDGE_SAMPLE_H

#include "reference/reference.h"

/* Whether the reference would take over some five seconds for this box of y. */
bool is_costly(const ref_call *call, const tw_box *box);

/* Marks all of the box, or if that is costly its edges and a seeded sample of the rest. Returns the
 * number marked if it is not all, and else 0. */
int64_t choose_sample(const ref_call *call, const tw_box *box, uint64_t seed, bool chosen[]);

#endif
