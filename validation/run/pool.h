/* Runs cases on several workers at once, and gives their records in the order of the cases. */
#ifndef VALIDATION_POOL_H
#define VALIDATION_POOL_H

#include "validation/baseline/baseline.h"
#include "validation/run/selection.h"
#include "validation/worker/tester.h"

struct pool_setup {
    struct rig *rig;
    const struct baseline *baseline; /* may be NULL */
    json_t *finding;                 /* if there is one from the start, no case is run */
    int jobs;                        /* 0 fits them to the machine and the device */
    /* Takes a whole case record over. False ends the run. */
    bool (*deliver)(void *user, json_t *record);
    /* Is told how many cases are done, in or out of turn, and how many of those failed. */
    void (*progress)(void *user, int64_t done, int64_t failed);
    void *user;
    /* Unless NULL, it may change each record as it comes, with the use of the idle tester. */
    void (*refine)(void *user, struct tester *tester, json_t *record);
};

/* As many workers as the machine and the device have room for. */
int usual_jobs(const struct rig *rig);

/* Whether a case may start while others use so much. One that is too large to share runs alone. */
bool fits_beside(const struct rig *rig, struct footprint more, struct footprint used);

struct pool *pool_new(const struct pool_setup *setup);

/* These two return false once `deliver` has, and at an interrupt. The first waits only for room. */
bool pool_add(struct pool *pool, const struct selected *selected);
bool pool_finish(struct pool *pool);

/* Why the rest of the cases were not run, or NULL. */
json_t *pool_finding(const struct pool *pool);

void pool_free(struct pool *pool);

#endif
