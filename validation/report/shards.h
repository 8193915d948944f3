/* Reports as they were given, checked and sorted into whole runs. Each file is read once, into a
 * spool, so there may be thousands and any may be a pipe. */
#ifndef VALIDATION_SHARDS_H
#define VALIDATION_SHARDS_H

#include "validation/report/spool.h"

struct shard {
    const char *path;
    json_t *run, *summary; /* it is unfinished if it has no summary */
    int64_t number, of;
    struct chain cases, causes;
    int group; /* of its run */
};

/* All the shards of one run, in order. */
struct whole_run {
    struct spool *spool;
    const struct shard *shards;
    int count;
};

/* Starts zeroed. */
struct shards {
    struct spool spool;
    struct shard *at;
    struct whole_run *runs; /* one for each device, as first given; or one, of several devices */
    int count, run_count;
};

/* A lone report of an unsharded run may be unfinished, if that is allowed. */
bool shards_read(struct shards *shards, const char *const paths[], int count, bool allow_unfinished,
                 struct problem *problem);
bool shard_check_finished(const struct shard *shard, struct problem *problem);
void shards_free(struct shards *shards);

static inline json_t *shard_device(const struct shard *shard)
{
    return json_object_get(shard->run, "device");
}

#endif
