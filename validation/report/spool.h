/* Many lists of entries in one temporary file. Neither memory nor open files grow with them. */
#ifndef VALIDATION_SPOOL_H
#define VALIDATION_SPOOL_H

#include <sys/types.h>

#include "validation/support/json.h"
#include "validation/support/problem.h"

/* Starts zeroed. After an error it takes and gives nothing, so one check at the end will do. */
struct spool {
    FILE *file;
    off_t size, latest;
    int error; /* an errno */
    char *entry;
};

/* One list. It starts zeroed, and a copy can be read while the original stays whole. */
struct chain {
    off_t first, last;
    int64_t count;
};

void spool_add(struct spool *spool, struct chain *chain, const void *bytes, size_t length);

/* Takes the first entry off the chain, or gives NULL. It has a 0 added, is aligned for any type,
 * and lasts until the next call. */
const void *spool_take(struct spool *spool, struct chain *chain);

/* The same for an entry that is JSON, which the caller owns. */
json_t *spool_take_record(struct spool *spool, struct chain *chain);

bool spool_check(struct spool *spool, struct problem *problem);
void spool_close(struct spool *spool);

#endif
