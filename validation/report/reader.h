/* Reading a JSON Lines report, a record at a time. */
#ifndef VALIDATION_READER_H
#define VALIDATION_READER_H

#include <sys/types.h>

#include "validation/support/json.h"
#include "validation/support/problem.h"

enum { MAX_RECORD_BYTES = 16 << 20 };

struct reader {
    const char *path;
    json_t *run;     /* the first record */
    json_t *summary; /* once it has been read; a report that ends without it is incomplete */
    int64_t shard, shards;
    int64_t cases;      /* read so far */
    off_t offset;       /* of the end of the latest record */
    const char *latest; /* its text */
    bool failed;

    FILE *stream;
    int64_t line;
    char *text;
    size_t room;
};

/* Reads the run record. The reader is to be closed either way. */
bool reader_open(struct reader *reader, const char *path, struct problem *problem);
/* The same for a report of `twinop mutate`. */
bool reader_open_mutants(struct reader *reader, const char *path, struct problem *problem);

/* The next record of any type, which the caller owns. NULL at the end, where half a record counts
 * as none, or with `failed` set. Cases are checked to be the shard's, in order, with none left out,
 * and a summary to follow all of them. */
json_t *reader_next(struct reader *reader, struct problem *problem);

void reader_close(struct reader *reader);

#endif
