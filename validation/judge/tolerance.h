/* The tolerances of datasets/tolerances.yaml. */
#ifndef VALIDATION_TOLERANCE_H
#define VALIDATION_TOLERANCE_H

#include "validation/case/case.h"

/* An element may be off by ulp * (an f32 ULP of its true value) + gathered * (what the reference
 * gathered there). */
struct tolerance {
    double ulp, gathered;
    bool of_stored;        /* a float is that near once it is stored, and not only before */
    double quantizing_ulp; /* more, for an output that is REF_QUANTIZING */
};

struct tolerances;

/* Those of one judge: strict or standard. */
bool tolerances_read(bool strict, struct tolerances **tolerances, struct problem *problem);
void tolerances_free(struct tolerances *tolerances);

/* The operator's own part, and its reason; NULL if the output has no row. */
const char *tolerance_row(const struct tolerances *tolerances, tw_opcode code, int output,
                          struct tolerance *tolerance);

/* False if the output has no row, and so must be exact. */
bool tolerance_for(const struct tolerances *tolerances, tw_opcode code, int output, tw_dtype dtype,
                   struct tolerance *tolerance);

#endif
