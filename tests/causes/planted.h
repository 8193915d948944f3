/* Faults planted in the core operators' `precommit` records. What holds for a case is read from the
 * text of its line, apart from the code under test. */
#ifndef TESTS_PLANTED_H
#define TESTS_PLANTED_H

#include <stdbool.h>

#include "tests/causes/records.h"

struct fault {
    const char *only[4]; /* conditions, in the words of a cause */
    const char *ops;     /* a glob; NULL for all */
    int one_in;          /* of the cases that meet them; 0 for all */
    enum status status;  /* a pass stands for wrong values */
};

/* Gives the causes, which last until the next call. It checks that their counts add up, and that
 * every failure meets all that one of them says. */
const json_t *causes_with(const struct fault faults[], int count);
#define CAUSES_WITH(...)                             \
    causes_with((const struct fault[]){__VA_ARGS__}, \
                sizeof((const struct fault[]){__VA_ARGS__}) / sizeof(struct fault))

/* The cause with just the fault's conditions, or NULL. */
const json_t *cause_of(const json_t *causes, const struct fault *fault);

/* For a failed assertion. */
const char *shown(const json_t *causes);

#endif
