/* What came of one case. */
#ifndef VALIDATION_OUTCOME_H
#define VALIDATION_OUTCOME_H

#include <jansson.h>

#include <twinop/plan.h>

#include "validation/support/problem.h"

enum status { STATUS_PASS, STATUS_FAIL, STATUS_ERROR, STATUS_SKIP, STATUS_COUNT };

const char *status_name(enum status status);

static inline bool status_fails(enum status status)
{
    return status == STATUS_FAIL || status == STATUS_ERROR;
}

struct timing {
    const char *variant; /* NULL if nothing was timed */
    double seconds, copy_seconds, bytes, operations;
};

struct outcome {
    enum status status;
    char *text;         /* the reason, then its details on further lines; NULL for a pass */
    char variants[128]; /* those that ran, with commas; or the one that failed */
    double tolerance_used;
    bool weak;
    int64_t unjudged;
    json_t *launches;
    struct timing timing;
};

void outcome_set(struct outcome *outcome, enum status status, const char *format, ...)
    PRINTF_LIKE(3, 4);
void outcome_pass(struct outcome *outcome);
/* NULL is ignored. */
void outcome_add_variant(struct outcome *outcome, const char *variant);
void outcome_add_launch(struct outcome *outcome, const tw_launch_info *launch);
void outcome_free(struct outcome *outcome);

/* Adds the outcome's fields to a case record. */
void outcome_record(const struct outcome *outcome, json_t *record);

#endif
