/* What a person reads of a mutation run: the device, and at the end the survivors and the score. */
#ifndef VALIDATION_SCORE_H
#define VALIDATION_SCORE_H

#include "validation/report/view.h"

view_writer score_write;

/* A mutant's place, kind and change, on one line. */
void print_mutant(FILE *stream, const char *word, const json_t *record);

/* The percentage of the killed and the surviving that were killed, rounded down to a tenth so that
 * it never reads as a target that it missed. `counts` has them by status. NaN if there are none. */
double score_of(const json_t *counts);

#endif
