/* What the selected cases do with no mutant: the programs that each runs, and the part of its
 * source that each program reaches. */
#ifndef VALIDATION_SURVEY_H
#define VALIDATION_SURVEY_H

#include "validation/baseline/baseline.h"
#include "validation/mutate/crew.h"
#include "validation/mutate/token.h"

/* A case that passed, on one variant. */
struct witness {
    char *line;
    const struct sweep_info *sweep;
    struct footprint bytes;
    bool no_tails;
    double effort;
};

struct numbers {
    int *at;
    int count;
};

void numbers_add(struct numbers *numbers, int number);
/* Whether it is among the first `count`. */
bool numbers_hold(const struct numbers *numbers, int count, int number);

struct origin {
    char *key, *text;
    struct tokens tokens;
};

struct program {
    char *key; /* as in host.h */
    int origin;
    json_t *kernels;
    bool *reached; /* by token */
    struct numbers witnesses;
    struct numbers killers; /* those that have killed a mutant, from the earliest */
    double warm_up;         /* the effort of a first launch, in which a driver may compile */
};

/* Starts zeroed, and is to be freed either way. */
struct survey {
    struct witness *witnesses;
    struct origin *origins;
    struct program *programs;
    int witness_count, origin_count, program_count;
    int excused; /* the cases that fail as a baseline says */
};

/* Runs every case. It fails if one does, and with no text at an interrupt. */
bool survey_cases(struct survey *survey, const struct selection *selection,
                  const struct baseline *baseline, const struct crew *crew,
                  struct problem *problem);

/* Builds the probe of every program, and fails likewise. */
bool survey_reach(struct survey *survey, struct crew *crew, struct problem *problem);

void survey_free(struct survey *survey);

static inline const char *options_of(const struct program *program)
{
    return strchr(program->key, ' ') + 1;
}

#endif
