/* Replaces each $name in a value with the members of that set. */
#ifndef VALIDATION_SETS_H
#define VALIDATION_SETS_H

#include <twinop/operators.h>

#include "validation/dataset/source.h"

/* What the reading of one dataset shares. */
struct reading {
    const struct source *source; /* the named file */
    size_t spent;                /* on members so far: sets of sets can grow exponentially */
    struct problem *problem;
    const tw_op_info *own_op; /* that the file defines, or NULL */
};

struct member {
    const struct yaml_node *node;
    const struct source *source; /* that the node is in */
    int line;                    /* in the named file: the node's own, or that of the $name */
};

struct members {
    struct member *at;
    int count, capacity;
    bool from_sequence; /* as against one scalar, or the name of one */
    const struct yaml_node
        *doubtful[2]; /* neighbours that may be one number with a decimal comma */
};

/* A node of the named file. */
struct member member_of(const struct reading *reading, const struct yaml_node *node);

/* Gives at least one member, each a scalar or an inner sequence. `what` names the value in a
 * problem. Free `members->at` whatever the result. */
bool sets_expand(struct reading *reading, struct member value, const char *what,
                 struct members *members);

/* Expands every set of the named file, so that an unused one is checked too. */
bool sets_check(struct reading *reading);

#endif
