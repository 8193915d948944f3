/* Files that a user names. Each problem starts with the path. */
#ifndef VALIDATION_INPUT_H
#define VALIDATION_INPUT_H

#include <stdio.h>

#include "validation/support/problem.h"

/* It may be a pipe, but one that has no writer is refused, where fopen would wait for ever. */
FILE *input_open(const char *path, struct problem *problem);

/* Its bytes and a zero, to be freed. It stops at `most` + 1 bytes, so that a caller can tell a file
 * that is too large. */
char *input_read(const char *path, size_t most, size_t *length, struct problem *problem);

#endif
