/* A case as a C program of its own. validation/repro/program/ has the part that never changes. */
#ifndef VALIDATION_REPRO_H
#define VALIDATION_REPRO_H

#include "validation/worker/rig.h"

/* Of all the tensors, with their padding. */
enum { MOST_REPRO_ELEMENTS = 1 << 22 };

/* Starts zeroed but for the first two, and stays in place. It is to be freed either way. */
struct reproducer {
    const struct test_case *c;
    const char *line;

    const struct backend_table *table;
    struct truth truths[2]; /* on a device that keeps subnormals, and on one that may flush them */
    struct arena arena;
    json_t *record; /* what came of the case here */
    json_t *script;
    int rounds;
    bool process_per_round;
};

/* Fails for a case that no program can stand for. It needs no device. */
bool reproducer_check(const struct test_case *c, struct problem *problem);

/* These follow it, in order. The first calls no driver; the second fails at an interrupt too,
 * and the third is cut short by one. */
bool reproducer_compute(struct reproducer *r, const struct rig *rig, struct problem *problem);
bool reproducer_try(struct reproducer *r, struct rig *rig, struct problem *problem);
void reproducer_print(const struct reproducer *r, const struct rig *rig, FILE *stream);

void reproducer_free(struct reproducer *r);

/* The parts of the print that tell of the memory. `constants` is an array of a script's arguments;
 * their buffers follow the arena's. */
void print_memory(const struct reproducer *r, const json_t *constants, FILE *stream);
int buffer_number(const struct arena *arena, int slot);
int buffer_count(const struct arena *arena);

#endif
