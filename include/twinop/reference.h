/* What twinop passes to your own reference function, for an operator that it lacks:
 *
 *     void row_sum(const tw_reference_call *call);
 *
 * The command compiles the function itself, and needs no copy of this header to do so.
 * docs/own-operators.md is the guide. Both structs only grow at their ends. */
#ifndef TWINOP_REFERENCE_H
#define TWINOP_REFERENCE_H

#include <stdint.h>

typedef struct tw_reference_tensor {
    int rank;
    const int64_t *shape;
    int64_t size; /* in elements */
    double *data; /* row-major, whatever the case's type and layout */
} tw_reference_tensor;

/* Each array is in the order of the `reference` block. Write the true value of every element of
 * every output, unrounded. */
typedef struct tw_reference_call {
    const tw_reference_tensor *const *inputs;
    const tw_reference_tensor *const *outputs;
    const double *attributes;
} tw_reference_call;

#endif
