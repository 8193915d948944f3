/* What earlier runs tell: which mutants survived, and the cases that killed the others. Those are
 * tried first, and prove nothing. */
#ifndef VALIDATION_HINTS_H
#define VALIDATION_HINTS_H

#include "validation/mutate/survey.h"

/* From reports of `mutate`, of which a later one overrules an earlier. NULL with a problem. */
json_t *hints_read(const struct words *paths, struct problem *problem);
json_t *survivors_read(const struct words *paths, struct problem *problem);

bool is_survivor(const json_t *survivors, const json_t *mutant);

/* The witness that killed a mutant with this one's file and changed line, wherever in the file
 * that now is; -1 if there is none. */
int hinted_witness(const json_t *hints, const struct survey *survey, const json_t *mutant);

#endif
