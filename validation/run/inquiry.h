/* The attempts that it takes to give one case its status: again after a failure, to tell a flake,
 * and on past a variant that a baseline excuses, which must not shield the others. */
#ifndef VALIDATION_INQUIRY_H
#define VALIDATION_INQUIRY_H

#include "validation/baseline/baseline.h"
#include "validation/worker/tester.h"

/* Starts zeroed but for the first three. */
struct inquiry {
    const char *line;
    bool small, all_variants;

    json_t *failure; /* the first, since it may have killed the device */
    int runs, failures;
    json_t *excused; /* the record of the latest variant that the baseline excused */
};

void inquiry_begin(const struct inquiry *inquiry, struct tester *tester);

/* Takes over the record of an attempt. Gives the case's own, or begins another and gives NULL. */
json_t *inquiry_advance(struct inquiry *inquiry, struct tester *tester,
                        const struct baseline *baseline, json_t *result);

void inquiry_free(struct inquiry *inquiry);

#endif
