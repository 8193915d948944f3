#ifndef VALIDATION_PATH_H
#define VALIDATION_PATH_H

/* A name that is relative to `directory`, which may be NULL, unless it is absolute. Release it with
 * free. */
char *path_within(const char *directory, const char *name);

#endif
