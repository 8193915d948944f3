/* Judging what a run left in its arena. docs/judging.md has the rules. */
#ifndef VALIDATION_JUDGE_H
#define VALIDATION_JUDGE_H

#include "validation/judge/arena.h"

/* The greatest errors of any element. */
struct errors {
    double share; /* of the allowed one */
    double ulp;   /* of a float that has a tolerance and is not the nearest, in its own type */
};

/* Raises `worst` to this run's. */
void judge_run(const struct truth *truth, struct arena *arena, struct errors *worst,
               struct finding *finding);

/* How little a case can show, whatever the device does. */
struct strength {
    bool weak; /* a constant output would pass, though the true one varies */
    int64_t unjudged;
};

struct strength judge_strength(const struct truth *truth, const struct arena *arena);

#endif
