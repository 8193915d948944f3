/* Runs cases one at a time in a worker, and gives a case record whatever the driver does. A worker
 * that has failed a case is checked or replaced before the next, so that no case pays for another.
 */
#ifndef VALIDATION_TESTER_H
#define VALIDATION_TESTER_H

#include "validation/worker/rig.h"
#include "validation/worker/worker.h"

struct attempt {
    const char *line;  /* canonical */
    int repeat;        /* as in struct trial_setup */
    double timeout;    /* 0 for the rig's */
    const char *after; /* this and the next are as in struct trial_setup */
    bool build_only, untimed;
    /* For the tuner, whose workers keep the latest line's data: a variant and knobs in place of the
     * line's own, and `to_beat` as in struct trial_setup. */
    const char *variant, *knobs;
    double to_beat;
};

/* Starts zeroed but for the rig. */
struct tester {
    struct rig *rig;
    struct worker worker;
    json_t *request; /* NULL while it is idle */
    bool suspect;    /* the worker has failed a case since its pulse was taken */
    bool fresh;      /* the worker has not finished a case yet */
    bool launched;   /* the latest attempt reached a kernel */
};

void tester_begin(struct tester *tester, const struct attempt *attempt);

/* Never waits. The record has no `type`, `index` or `command`; NULL if it is not ready. */
json_t *tester_collect(struct tester *tester);

/* Begins, and waits for the record. It gives up with NULL at an interrupt, or at `deadline` on the
 * clock of now(). */
json_t *tester_try(struct tester *tester, const struct attempt *attempt, double deadline);

/* Ends the worker. The tester starts another if it is used again. */
void tester_stop(struct tester *tester);

#endif
