/* One run of `eval`: eval.c reads its arguments and writes its files, and evaluation.c computes. */
#ifndef VALIDATION_EVALUATION_H
#define VALIDATION_EVALUATION_H

#include "validation/command/command.h"
#include "validation/support/staged.h"

struct evaluation {
    const tw_op_info *op;
    const char *files[MAX_TENSORS];
    struct setting *settings;
    int setting_count;
    struct staged results[REF_MAX_OUTPUTS];
    struct test_case c;
    struct allocation elements[REF_MAX_OUTPUTS]; /* of each output that has a file, row-major */
};

/* Runs the case, for its `elements`. They are to be dropped either way. */
enum exit_status evaluation_run(struct evaluation *e, const struct rig_options *options,
                                struct problem *problem);
void evaluation_drop_results(struct evaluation *e);

#endif
