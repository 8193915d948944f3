/* The failures of a run, divided among rules. */
#ifndef VALIDATION_GROUP_H
#define VALIDATION_GROUP_H

#include "validation/cause/search.h"

enum { MOST_CAUSES = 20 };

struct group {
    struct rule rule; /* its operators are those of the failures */
    uint64_t *failures;
    int64_t count;
};

struct groups {
    int count;
    struct group *at;
    bool has_rest; /* the last has the failures of any symptom for which there was no room */
};

/* The largest first, and at most MOST_CAUSES. */
struct groups groups_find(const struct evidence *evidence);
void groups_free(struct groups *groups);

/* The passes in the failures' operators that meet these clues. Empty cases and refusals run no
 * kernel, so they count only if all the failures are such. Release it with free. */
uint64_t *passes_like(const struct evidence *evidence, const uint64_t *failures,
                      const struct clue *const clues[], int count);

/* The length of a failure's status and symptom, less the name of an output at its end. */
size_t stem_length(const struct census *census, const struct kind *kind);

#endif
