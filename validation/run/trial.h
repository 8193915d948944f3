/* One case, from its data to its verdict. */
#ifndef VALIDATION_TRIAL_H
#define VALIDATION_TRIAL_H

#include "validation/judge/arena.h"
#include "validation/report/outcome.h"

struct trial_setup {
    const struct backend *backend;
    struct judge judge;
    bool timing;
};

/* The case has passed case_check. Release the outcome with outcome_free. */
void trial_run(const struct trial_setup *setup, const struct test_case *c, struct outcome *outcome);

/* Whether the device and this machine have the memory for a planned arena. */
bool trial_fits(const struct backend *backend, const struct arena *arena, struct problem *problem);

#endif
