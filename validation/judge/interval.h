/* The judgement of one element. */
#ifndef VALIDATION_INTERVAL_H
#define VALIDATION_INTERVAL_H

#include "validation/judge/tolerance.h"

double f32_ulp(double value);
/* The same for any type; 1 for an integer. */
double ulp_at(ref_type type, double real);
/* Of a stored float from the true value. Infinity counts as the next power of two. */
double ulp_error(const ref_output *truth, int64_t index, uint64_t got);

/* One output's true values, and how far from them a result may be. */
struct allowance {
    const ref_output *truth;
    struct tolerance tolerance;
    bool flushes;
};

static inline bool is_unjudged(const struct allowance *allowance, int64_t index)
{
    return allowance->truth->real && allowance->truth->gathered[index] == REF_UNJUDGED;
}

/* The share of the allowed error that a stored result uses: 0 for the right one, over 1 for a wrong
 * one, and infinity where no error is allowed. */
double share_used(const struct allowance *allowance, int64_t index, uint64_t got);

/* The least and the greatest stored result that pass. They wrap around if the output does. */
struct interval {
    uint64_t least, most;
};

struct interval allowed_interval(const struct allowance *allowance, int64_t index);

/* What the element holds before a run, so that it fails if it is never written: for a float, a NaN
 * that no arithmetic makes; else a number far from the right one. */
static inline uint64_t poison_for(ref_type type, uint64_t right)
{
    if (!type->is_float)
        return (right ^ UINT64_C(0xa5a5a5a5a5a5a5a5)) & ref_mask(type);
    return isnan(ref_decode(type, right)) ? ref_encode(type, -12345) : ref_encode(type, NAN) | 0x25;
}

#endif
