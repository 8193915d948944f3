/* The statuses of a case, and their counts over a run. */
#ifndef VALIDATION_STATUS_H
#define VALIDATION_STATUS_H

#include "validation/support/json.h"

enum status {
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_ERROR,
    STATUS_FLAKY,
    STATUS_XFAIL,
    STATUS_XPASS,
    STATUS_SKIP,
    STATUS_COUNT
};

/* Ends with NULL. */
extern const char *const status_names[];

static inline const char *status_name(enum status status)
{
    return status_names[status];
}

/* Those that fail a run. */
static inline bool status_fails(enum status status)
{
    return status >= STATUS_FAIL && status <= STATUS_FLAKY;
}

static inline bool status_passes(enum status status)
{
    return status == STATUS_PASS || status == STATUS_XPASS;
}

/* Of a case record. One that this release does not know is an error, so that it cannot pass. */
enum status status_of(const json_t *record);

/* Turns a failure into `flaky` or `xfail`, or a pass into `xpass`, and takes `reason` over. What a
 * failure first was stays in `failed_as` and `failure`. */
void status_change(json_t *record, enum status status, json_t *reason);

/* A symptom that is a mistake of the user's, and no verdict on their kernel. */
#define KERNEL_MISFIT "a kernel block that does not fit its source"

/* Starts zeroed. */
struct tally {
    int64_t counts[STATUS_COUNT], total, failed, weak, unjudged, sampled;
    int64_t on_device; /* the cases that reached a kernel */
    int64_t misfits;
};

void tally_add(struct tally *tally, const json_t *record);
json_t *tally_summary(const struct tally *tally, double seconds);

#endif
