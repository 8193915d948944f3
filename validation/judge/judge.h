/* Judging what a run left in its arena. docs/judging.md has the rules. */
#ifndef VALIDATION_JUDGE_H
#define VALIDATION_JUDGE_H

#include "validation/judge/arena.h"

/* Returns the greatest share of the allowed error that an element uses. */
double judge_run(const struct truth *truth, struct arena *arena, struct finding *finding);

/* How little a case can show, whatever the device does. */
struct strength {
    bool weak; /* a constant output would pass, though the true one varies */
    int64_t unjudged;
};

struct strength judge_strength(const struct truth *truth, const struct arena *arena);

#endif
