/* The axes that a search can cut. */
#ifndef VALIDATION_AXES_H
#define VALIDATION_AXES_H

#include "validation/shrink/steps.h"

/* Every length is tried up to just past 256, since faults sit at the edges of vectors and groups,
 * and come and go with the remainder. */
enum { MOST_IN_TURN = 260 };

/* The first `aligned` have a place, and are outermost first. The others lie anywhere, for equal
 * lengths that may have to stay equal. */
struct axes {
    int count, aligned;
    struct axis at[2 * REF_MAX_INPUTS * TW_MAX_RANK];
};

struct axes axes_of(const struct test_case *c);

/* The best guess at where on an axis the fault lies. */
int64_t place_of_fault(const struct search *search, struct axis axis);

/* Cuts an axis to `count` places, from as near to `begin` as they fit. */
void keep_part(struct draft *draft, struct axis axis, int64_t begin, int64_t count);

#endif
