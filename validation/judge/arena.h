/* The memory of one run: each tensor in its layout, between guards, with its outputs poisoned. A
 * second copy shows afterwards what the run changed. */
#ifndef VALIDATION_ARENA_H
#define VALIDATION_ARENA_H

#include "validation/backend/backend.h"
#include "validation/judge/truth.h"

/* It points into itself and into its case, so neither may move. */
struct arena {
    const struct test_case *c;
    tw_desc descs[MAX_TENSORS];
    struct job job;
    struct job_memory memory;
    struct allocation allocations[SLOT_COUNT];
    unsigned char *before[SLOT_COUNT];
};

/* Sets the job and the size of each allocation, and allocates nothing. */
void arena_plan(struct arena *arena, const struct test_case *c);

/* Follows it. `truth` has the inputs, and the right results if they are known; without it there is
 * only padding. These two fail only for want of memory. */
bool arena_fill(struct arena *arena, const struct truth *truth);

/* Before each run. */
bool arena_reset(struct arena *arena, size_t scratch_bytes);

/* Finds what a run changed that it may not: all but its outputs' windows, or for a `refused` run
 * anything. The results are lost. */
void arena_check(struct arena *arena, bool refused, struct finding *finding);

/* The name of a tensor or of scratch memory, and the type that it is filled with. */
const char *arena_name(const struct arena *arena, int slot);
ref_type arena_type(const struct arena *arena, int slot);

/* Whether a user's kernel has asked for it to start as zeros. */
bool arena_is_cleared(const struct arena *arena, int slot);

/* The part of an output that a run is to write. */
tw_box arena_window(const struct arena *arena, int tensor);

void arena_free(struct arena *arena);

#endif
