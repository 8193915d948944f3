/* The mutants of a survey's sources. A file that several sources hold gives each of its own once.
 */
#ifndef VALIDATION_MUTANTS_H
#define VALIDATION_MUTANTS_H

#include "validation/mutate/rules.h"
#include "validation/mutate/survey.h"

struct mutant {
    json_t *record;          /* for the report, with no status yet */
    json_t *bug;             /* as in host.h */
    struct numbers programs; /* that reach it */
    uint64_t lot;            /* its place in a sample */
};

struct mutants {
    struct mutant *at; /* by file, line and column */
    int count;
    int population; /* that the sample was drawn from */
};

struct mutant_choice {
    struct words files; /* GLOB, GLOB:LINE or GLOB:FIRST-LAST; none is all */
    unsigned kinds;     /* a bit for each; none is all */
    int sample;         /* of those that are reached; 0 for all, reached or not */
    json_t *survivors;  /* of survivors_read, or NULL for all */
};

/* The mutants start zeroed, and are to be freed either way. It fails if there is none to choose. */
bool mutants_choose(struct mutants *mutants, const struct survey *survey,
                    const struct mutant_choice *choice, uint64_t seed, struct problem *problem);
void mutants_free(struct mutants *mutants);

/* A mutant's record. Its `changed` is the line with the bug, and `original` that without. */
json_t *bug_record(const struct tokens *tokens, const struct bug *bug);

/* For qsort, on pointers to records. */
int compare_places(const void *a, const void *b);

#endif
