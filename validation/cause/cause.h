/* Failures in groups, each with what its cases share and the passing ones lack. */
#ifndef VALIDATION_CAUSE_H
#define VALIDATION_CAUSE_H

#include "validation/report/status.h"

struct causes *causes_new(void);

/* Is shown every case record of a run. Memory does not grow with their number. */
void causes_add(struct causes *causes, const json_t *record);

/* An array of `cause` records, the largest first. */
json_t *causes_records(struct causes *causes);

/* Whether a failure meets the conditions of another of those causes, and not this one's. */
bool causes_give_to_another(struct causes *causes, const json_t *cause, const json_t *record);

void causes_free(struct causes *causes);

#endif
