/* The cases that are waiting, running, or done before their turn to be reported.
 *
 * Builds decide how long a run takes, and each worker builds for itself. So a worker keeps to the
 * programs that it was first to need, and takes up another's only when it would be idle. */
#ifndef VALIDATION_QUEUE_H
#define VALIDATION_QUEUE_H

#include "validation/run/inquiry.h"
#include "validation/run/selection.h"

enum { QUEUE_LENGTH = 8192, PROGRAM_BUCKETS = 4096 };

struct slot {
    int64_t index;
    const struct sweep_info *sweep;
    const struct user_kernel *borrower;
    char *line;
    struct footprint bytes;
    int program;
    bool taken;
    struct inquiry inquiry;
    json_t *record; /* once it is done */
    size_t weight;  /* roughly its bytes */
};

/* Starts zeroed. */
struct queue {
    struct slot slots[QUEUE_LENGTH]; /* a ring */
    int64_t head, tail;
    size_t weight;
    short owners[PROGRAM_BUCKETS]; /* a worker's number plus 1, or 0 */
    int64_t cursors[MAX_WORKERS];  /* all before it are taken or another's */
    int64_t first_waiting;
};

bool queue_is_full(const struct queue *queue);
void queue_add(struct queue *queue, const struct selected *selected, const tw_device_info *device);

/* The case that this worker should run next, or NULL. */
struct slot *queue_next(struct queue *queue, int worker);
void queue_take(struct queue *queue, struct slot *slot, int worker);
/* For a worker that will take no more: its case and its programs are for the others. */
void queue_give_back(struct queue *queue, struct slot *slot);
void queue_finish(struct queue *queue, struct slot *slot, json_t *record);

/* The oldest case, or NULL. */
struct slot *queue_head(struct queue *queue);
void queue_drop_head(struct queue *queue);

#endif
