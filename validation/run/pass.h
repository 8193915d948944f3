/* One pass over the cases of a selection, which makes each as it comes. */
#ifndef VALIDATION_PASS_H
#define VALIDATION_PASS_H

#include "validation/run/selection.h"

struct pass {
    const struct selection_options *options;
    struct extras *extras; /* only the first pass has them, and it takes in all shards */
    selection_visitor visit;
    void *user;
    struct problem *problem;
    const struct sweep_info *sweep;
    const struct user_kernel *borrower; /* of the sweep, or NULL */
    json_t *untried;                    /* of the borrower */
    const json_t *lacking; /* while nightly makes up for precommit: what it is to give */
    int line;              /* which --case it is, when there is no sweep */
    int64_t index, filtered;
    bool corners_only, failed;
};

/* The kernel that takes its cases from the shipped datasets, or NULL. Lines take their place. */
const struct user_kernel *borrower_of(const struct selection *selection,
                                      const struct dataset *dataset);

bool wants_op(const struct words *globs, const tw_op_info *op);

bool in_shard(const struct selection_options *options, int64_t index);

/* The sweeps of these datasets; false if it was stopped. */
bool pass_shelf(const struct shelf *shelf, enum suite suite, struct pass *pass);

/* All that is selected: datasets, loans to kernels, and then the lines. */
void make_pass(const struct selection *selection, struct pass *pass);

#endif
