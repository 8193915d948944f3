/* Finding the rule that best tells failures from passes. A rule is worth what it saves in saying
 * which cases failed, less what it costs to state, so chance earns it nothing. */
#ifndef VALIDATION_SEARCH_H
#define VALIDATION_SEARCH_H

#include "validation/cause/evidence.h"

enum { MOST_CLUES = 5 };

struct rule {
    int count;
    const struct clue *clues[MOST_CLUES]; /* all hold */
    bool ops[MOST_OPS + 1];
};

/* `open` has the failures to be explained, and the passes to compare them with. False if no rule is
 * worth stating. */
bool find_rule(const struct evidence *evidence, const uint64_t *open, struct rule *rule);

/* The rule that is true of every failure in `open`, and leaves out what passes it can. */
struct rule common_rule(const struct evidence *evidence, const uint64_t *open);

/* The part of `within` that meets the conditions, whatever its operator. Release it with free. */
uint64_t *set_meeting(const struct evidence *evidence, const uint64_t *within,
                      const struct clue *const clues[], int count);

#endif
