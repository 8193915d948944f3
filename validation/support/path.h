#ifndef VALIDATION_PATH_H
#define VALIDATION_PATH_H

#include "validation/support/problem.h"

/* A name that is relative to `directory`, which may be NULL, unless it is absolute. Release it with
 * free. */
char *path_within(const char *directory, const char *name);

/* Drops each "./" and repeated slash, in place. */
char *path_tidy(char *path);

/* With those above it. A file in its place is left for the first write to report. */
bool make_folder(const char *path, struct problem *problem);

/* With all that is in it. Links are removed, not followed. */
void remove_folder(const char *path);

#endif
