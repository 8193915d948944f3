/* The records of a whole run, as if it had not been sharded. The caller owns each. */
#ifndef VALIDATION_MERGE_H
#define VALIDATION_MERGE_H

#include "validation/report/shards.h"
#include "validation/report/status.h"

/* Whether its shards ran on different devices. */
bool merge_is_mixed(const struct whole_run *run);

/* Its `arguments` have --no-skips and --no-xpass if they are asked for here or in any shard. */
json_t *merge_run_record(const struct whole_run *run, bool no_skips, bool no_xpass);

/* Shows each case in order, until the visitor fails. It borrows the record. */
bool merge_cases(const struct whole_run *run, bool (*visit)(void *user, json_t *record), void *user,
                 struct problem *problem);

/* Gives each of these cause records what a shard shrank for it. */
void merge_shrunk_cases(const struct whole_run *run, json_t *causes);

json_t *merge_summary(const struct whole_run *run, const struct tally *tally);

#endif
