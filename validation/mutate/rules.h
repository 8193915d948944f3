/* The bugs that can be planted in a source. docs/mutation.md lists the rules. */
#ifndef VALIDATION_MUTATION_RULES_H
#define VALIDATION_MUTATION_RULES_H

#include "validation/mutate/token.h"

enum bug_kind {
    BUG_BOUND,
    BUG_OPERATOR,
    BUG_STRIDE,
    BUG_BARRIER,
    BUG_TAIL,
    BUG_SATURATION,
    BUG_ROUNDING,
    BUG_ACCUMULATOR,
    BUG_CONSTANT
};

/* Ends with NULL. */
extern const char *const bug_names[];

struct bug {
    enum bug_kind kind;
    int token;      /* the one that must be compiled for the bug to be */
    int begin, end; /* the part of the source that `after` replaces */
    char *after;
};

/* Tells of each, in no particular order. The bug lasts only as long as the call. */
void find_bugs(const struct tokens *tokens, void (*found)(void *user, const struct bug *bug),
               void *user);

/* The source with a bug in it, and with what that needs before it. Release it with free. */
char *plant_bug(const char *source, enum bug_kind kind, int begin, int end, const char *after);

#endif
