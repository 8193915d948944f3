/* What has changed between two runs, case line by case line. */
#ifndef VALIDATION_COMPARE_H
#define VALIDATION_COMPARE_H

#include "validation/report/shards.h"

struct comparison *comparison_new(const struct whole_run *old, const struct whole_run *run);

/* Is shown each case record of the new run. */
void comparison_add(struct comparison *comparison, const json_t *record);

/* Shows each change record, those that broke first, until the visitor fails. It borrows them. */
bool comparison_finish(struct comparison *comparison, bool (*visit)(void *user, json_t *record),
                       void *user, struct problem *problem);

/* How many cases fail that did not before. */
int64_t comparison_broken(const struct comparison *comparison);

void comparison_free(struct comparison *comparison);

#endif
