/* The workers that probes and mutants run in. Each has a folder for its driver's cache, which is
 * emptied as it goes, so that the user's own cache gets none of their programs. */
#ifndef VALIDATION_CREW_H
#define VALIDATION_CREW_H

#include "validation/worker/rig.h"

struct hand {
    struct worker worker;
    char *cache;
    json_t *waiting; /* a request that is to be sent once the old worker is gone */
    bool busy, dying, forgets;
    double killed; /* when */
};

struct crew {
    struct rig *rig;
    char *folder;
    int count;
    struct hand hands[MAX_WORKERS];
};

/* `jobs` is 0 for the usual number. The crew is to be closed either way. */
bool crew_open(struct crew *crew, struct rig *rig, int jobs, struct problem *problem);
void crew_close(struct crew *crew);

/* Takes the request over. */
void crew_send(struct crew *crew, int hand, json_t *request);

/* Sleeps until there may be news. */
void crew_wait(const struct crew *crew);

/* Never waits. The answer or the loss, as from worker_news; else NULL. */
json_t *crew_collect(struct crew *crew, int hand);

/* Abandons what the worker is doing, so that the next request gets a fresh one. With `forget`, that
 * also finds an empty cache. */
void crew_replace(struct crew *crew, int hand, bool forget);

#endif
