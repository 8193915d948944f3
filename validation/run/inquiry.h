/* The attempts that it takes to give one case its status: again after a failure, to tell a flake,
 * and on through its other variants, so that a known failure cannot shield a new one. */
#ifndef VALIDATION_INQUIRY_H
#define VALIDATION_INQUIRY_H

#include "validation/baseline/baseline.h"
#include "validation/worker/tester.h"

/* Starts zeroed but for the first three. */
struct inquiry {
    const char *line;
    bool small, all_variants;

    const char *after; /* the variant that the attempts are past */
    json_t *attempts;  /* an array of those that have failed since */
    int runs;
    json_t *found; /* an array of the ways in which the case has failed */
};

void inquiry_begin(const struct inquiry *inquiry, struct tester *tester);

/* Takes over the record of an attempt. Gives the case's own, or begins another and gives NULL. */
json_t *inquiry_advance(struct inquiry *inquiry, struct tester *tester,
                        const struct baseline *baseline, json_t *result);

/* Forgets the latest attempts, which were not the case's doing. */
void inquiry_take_back(struct inquiry *inquiry);

void inquiry_free(struct inquiry *inquiry);

#endif
