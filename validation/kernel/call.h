/* What a user's kernel is given for one case. Each problem starts with the block's file and line.
 */
#ifndef VALIDATION_KERNEL_CALL_H
#define VALIDATION_KERNEL_CALL_H

#include <twinop/plan.h>

#include "validation/kernel/kernel.h"

struct kernel_call {
    char *options;
    size_t scratch_bytes[MAX_KERNEL_SCRATCH];
    /* Without their source and options. A `local` of 0 is not given, and a launch with no
     * work has no dimensions. Scratch buffers count from 1. */
    tw_launch_info launches[MAX_KERNEL_LAUNCHES];
    void *memory; /* that the launches point into */
};

/* The call is to be freed either way. */
bool kernel_call_make(const struct test_case *c, struct kernel_call *call, struct problem *problem);
void kernel_call_free(struct kernel_call *call);

/* How many elements lie between the pointer that the kernel gets and the tensor's first. */
int64_t kernel_offset(const struct test_case *c, int tensor);

/* Says in `holds` whether the case passes the kernel's `where`. */
bool kernel_where(const struct test_case *c, bool *holds, struct problem *problem);

/* Whether the first output is as long as each data input, on every axis where that is not 1. If
 * not, as when they are joined, unlike shapes are no broadcast. */
bool inputs_broadcast(const struct test_case *c);

/* As case_lookup, but an input has the axes that it is broadcast along, with stride 0. */
bool kernel_lookup(const void *user, const char *text, const int64_t *index, struct value *value,
                   struct problem *problem);

#endif
