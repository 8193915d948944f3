/* What came of one case. */
#ifndef VALIDATION_OUTCOME_H
#define VALIDATION_OUTCOME_H

#include <twinop/tuning.h>

#include "validation/backend/speed.h"
#include "validation/report/status.h"
#include "validation/support/problem.h"

struct timing {
    const char *variant; /* NULL if nothing was timed */
    tw_knobs knobs;
    struct speed speed;
    double copy_seconds, bytes, operations;
    const char *our_variant; /* that was timed beside a user's kernel, or NULL */
    struct speed our_speed;
};

struct outcome {
    enum status status;
    char *text;         /* the reason, then its details on further lines; NULL for a pass */
    char symptom[96];   /* of a failure: the same for all that fail the same way */
    char variants[128]; /* those that ran, with commas; or the one that failed */
    const char *judge;  /* of a user's kernel, which may not be the run's; else NULL */
    tw_knobs knobs;     /* of the latest plan */
    char *tuning_entry; /* of the fastest, if it was asked for */
    char *tolerance;    /* the case's own, or NULL */
    double tolerance_used, ulp_error;
    bool weak;
    int64_t unjudged, sampled;
    json_t *build_options, *launches, *map;
    int passes;   /* the rounds that passed before one failed */
    bool spoiled; /* the driver or the process may be in no state for another case */
    struct timing timing;
};

void outcome_set(struct outcome *outcome, enum status status, const char *format, ...)
    PRINTF_LIKE(3, 4);
void outcome_set_symptom(struct outcome *outcome, const char *format, ...) PRINTF_LIKE(2, 3);
void outcome_pass(struct outcome *outcome);
/* NULL is ignored. */
void outcome_add_variant(struct outcome *outcome, const char *variant);
/* Or a build, which has no kernel. */
void outcome_add_launch(struct outcome *outcome, const tw_launch_info *launch);
void outcome_free(struct outcome *outcome);

/* Adds the outcome's fields to a case record. */
void outcome_record(const struct outcome *outcome, json_t *record);

#endif
