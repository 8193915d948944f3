/* What a plug-in sees of a job. All of it is a copy, so nothing that it writes there reaches the
 * judge, and its memory lies far from the runner's own. */
#ifndef VALIDATION_PLUGIN_JOB_H
#define VALIDATION_PLUGIN_JOB_H

#include "validation/backend/plugin.h"

/* It points into itself, so it may not move. */
struct shown_job {
    tw_job job;
    tw_op op;
    tw_box window;
    tw_desc descs[MAX_TENSORS];
    const tw_desc *tensors[MAX_TENSORS];
    tw_allocation allocations[MAX_TENSORS];

    /* Not shown. */
    void *scales[MAX_TENSORS], *zeros[MAX_TENSORS];
    struct allocation mapped[MAX_TENSORS];
};

/* What the job needs that is not among these TW_TAKES_ bits, in words; NULL if nothing. */
const char *job_needs_more(const struct job *job, uint32_t takes);

void shown_job_open(struct shown_job *shown, const struct job *job);

/* Copies the allocations in, and fails only for want of memory. */
bool shown_job_fill(struct shown_job *shown, const struct job_memory *memory);

/* Copies them back. */
void shown_job_return(const struct shown_job *shown, const struct job_memory *memory);

void shown_job_close(struct shown_job *shown);

#endif
