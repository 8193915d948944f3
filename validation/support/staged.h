/* A file that is written beside its place and renamed into it, so that it is whole or not there. */
#ifndef VALIDATION_STAGED_H
#define VALIDATION_STAGED_H

#include <stdio.h>
#include <sys/types.h>

#include "validation/support/problem.h"

/* Starts zeroed, and needs staged_discard in the end whatever happened. Once open, it must not
 * move. */
struct staged {
    const char *name; /* as the user gave it */
    char *path;       /* with links followed */
    char *temporary;
    FILE *stream;
    pid_t owner; /* a worker leaves the temporary file alone */
    struct staged *next;
};

/* Checks that the place can take a file, and writes nothing. */
bool staged_aim(struct staged *file, const char *name, struct problem *problem);
bool staged_open(struct staged *file, struct problem *problem);
bool staged_close(struct staged *file, struct problem *problem);
bool staged_commit(struct staged *file, struct problem *problem);
void staged_discard(struct staged *file);

#endif
