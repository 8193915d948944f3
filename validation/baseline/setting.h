/* One key=value of a pattern, for one operator. */
#ifndef VALIDATION_BASELINE_SETTING_H
#define VALIDATION_BASELINE_SETTING_H

#include "validation/case/case.h"
#include "validation/case/keys_internal.h"

struct wanted {
    char *name;
    struct key key;
    int count;
    char **globs; /* any may match; those with no wildcard are spelt as on a canonical line */
};

/* It is to be freed either way. */
bool wanted_read(const tw_op_info *op, const char *word, struct wanted *wanted,
                 struct problem *problem);
void wanted_free(struct wanted *wanted);

/* `line` is the case's canonical one. */
bool wanted_holds(const struct wanted *wanted, const struct test_case *c, const char *line);

#endif
