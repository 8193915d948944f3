/* A sweep: operators crossed with columns of values. */
#ifndef VALIDATION_SWEEP_H
#define VALIDATION_SWEEP_H

#include "validation/dataset/column.h"
#include "validation/dataset/dataset.h"

enum { MAX_SWEEP_CASES = 1000000, MAX_SAMPLED_BITS = 62 };

struct factor {
    struct column column;
    bool zipped; /* it moves with the factor before it */
};

struct sweep {
    struct sweep_info info;
    struct expression *where;
    const char *directory;
    const struct user_kernel *kernel; /* these two are its dataset's */
    const struct own_tolerances *tolerances;
    tw_opcode *ops;
    int op_count;
    struct factor *factors; /* in file order */
    int factor_count;
    uint64_t total;  /* of the whole product */
    uint64_t sample; /* 0 for all cases */
};

/* `sweep` starts zeroed, and needs sweep_free whatever the result. */
bool sweep_read(struct reading *reading, const struct yaml_node *map, struct sweep *sweep);
void sweep_free(struct sweep *sweep);

/* The part of sweep_read that takes the value of an `op` key. */
bool sweep_read_ops(struct reading *reading, const struct yaml_node *names, struct sweep *sweep);

#endif
