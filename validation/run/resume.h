/* What can be kept of a report that is to be continued. */
#ifndef VALIDATION_RESUME_H
#define VALIDATION_RESUME_H

#include "validation/report/reader.h"

/* Starts zeroed. */
struct resume {
    const char *path;
    json_t *run;   /* NULL if there is nothing to continue */
    int64_t cases; /* that are kept */
    off_t offset;  /* of their end */
};

/* Checks the whole file. The resume is to be freed either way. */
bool resume_open(struct resume *resume, const char *path, struct problem *problem);

/* Fails unless the run record that this command would write is of the same run. */
bool resume_check(const struct resume *resume, const json_t *run, struct problem *problem);

/* Hands over each case that is kept, until `take` returns false. */
bool resume_replay(const struct resume *resume, bool (*take)(void *user, json_t *record),
                   void *user, struct problem *problem);

void resume_free(struct resume *resume);

#endif
