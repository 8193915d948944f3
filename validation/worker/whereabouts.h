/* What a worker is doing, in memory that it shares with the runner and that outlasts it. */
#ifndef VALIDATION_WHEREABOUTS_H
#define VALIDATION_WHEREABOUTS_H

#include "validation/run/trial.h"

enum { SEEN_LAUNCHES = 8 };

/* However short --timeout is, a driver has this long to load. */
enum { LEAST_START_SECONDS = 5 };

struct whereabouts {
    _Atomic double deadline;
    double seconds; /* that the step was given */
    enum step step;
    bool launched; /* a kernel, since the request */
    bool starved;  /* it ended for want of memory */
    int passes;
    char variant[32];
    int launch_count; /* of this step; a build is one with no kernel */
    struct seen_launch {
        char kernel[64], build_options[4096];
        int dimensions;
        size_t global[3], local[3];
    } launches[SEEN_LAUNCHES];
};

void whereabouts_enter(struct whereabouts *whereabouts, enum step step, double seconds);

/* A backend's `watch`; `user` is the whereabouts. */
void whereabouts_watch(void *user, const tw_launch_info *launch);

/* The fields of a case record, for a worker that ended with this status from waitpid, or with NULL
 * for one that is past its deadline. */
json_t *whereabouts_of_loss(struct whereabouts *whereabouts, const int *ending);

#endif
