/* Reducing a failing case to a least one that fails the same way. */
#ifndef VALIDATION_SHRINK_H
#define VALIDATION_SHRINK_H

#include "validation/cause/cause.h"
#include "validation/worker/tester.h"

/* Each candidate gets this many runs once the failure is known to come and go. A fault that shows
 * one time in ten then slips through one time in 37,000. */
enum { FLAKY_ROUNDS = 100 };

/* Whether a record is a failure that the device had a part in. */
bool can_shrink(const json_t *record);

/* Gives the record of the least case that it found in `seconds`, with `command` and `least`; that
 * may be the failure's own case. It ends early at an interrupt. `log` may be NULL. */
json_t *shrink_failure(struct tester *tester, const json_t *failure, double seconds, FILE *log);

/* Shrinks the `example` of each of these cause records, in `seconds` for all, and adds `shrunk` and
 * `repro` to them. It ends early at an interrupt. */
void shrink_causes(struct rig *rig, struct causes *all, json_t *causes, double seconds);

#endif
