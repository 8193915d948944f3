/* One case, from its data to its verdict. */
#ifndef VALIDATION_TRIAL_H
#define VALIDATION_TRIAL_H

#include "validation/judge/arena.h"
#include "validation/report/outcome.h"

enum step {
    STEP_OWN,
    STEP_LISTING,
    STEP_OPENING,
    STEP_BUILDING,
    STEP_RUNNING,
    STEP_TIMING,
    STEP_CLOSING,
    STEP_REFERENCE /* a user's own */
};

/* "building", "running" and so on, to follow "while". */
const char *step_name(enum step step);

struct trial_setup {
    const struct backend *backend;
    struct judge judge;
    bool timing;
    /* With `timing`, and unless 0: a run that is not faster is a skip, and saves its judging. */
    double to_beat;
    bool tuning;       /* gives the tuning entry of what it timed */
    bool build_only;   /* the case passes once it is prepared, and a user's reference has run */
    int repeat;        /* the rounds on the device, which end at the first failure; 0 is 1 */
    const char *after; /* of all variants, run only those after this one; may be NULL */
    /* Is told before each step, and may be NULL. So may `variant`. */
    void (*announce)(void *user, enum step step, const char *variant, int passes);
    /* Is asked after each run for what the driver itself reported as wrong; may be NULL. */
    void (*inspect)(void *user, struct finding *finding);
    void *user;
};

/* The case has passed case_check. Release the outcome with outcome_free. */
void trial_run(const struct trial_setup *setup, const struct test_case *c, struct outcome *outcome);

/* The same for a case that is tried more than once, and whose variant and knobs may change in
 * between. Its data and its reference are made only once. */
struct trial *trial_new(const struct test_case *c);
void trial_try(struct trial *trial, const struct trial_setup *setup, struct outcome *outcome);
void trial_free(struct trial *trial);

/* What a case takes, in bytes. */
struct footprint {
    uint64_t host, device;
};

struct footprint trial_footprint(const tw_device_info *device, const struct test_case *c);

/* Whether the device and this machine have the memory for a planned arena. */
bool trial_fits(const struct backend *backend, const struct arena *arena, struct problem *problem);

#endif
