/* Batches: the last three axes of a tensor. */
#ifndef REFERENCE_MINMAX_H
#define REFERENCE_MINMAX_H

#include "reference/writing.h"

struct ref_range {
    double min, max;
};

int64_t ref_batch_count(const ref_tensor *x);
int64_t ref_batch_size(const ref_tensor *x);

/* NaN is ignored, and a batch with no number has the range 0, 0. */
struct ref_range ref_batch_range(const ref_tensor *x, int64_t batch);

#endif
