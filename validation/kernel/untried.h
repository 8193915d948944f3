/* The types, layouts and broadcasts that a kernel asks for, and that none of its cases has had.
 * They are the keys of an object, as in "abs x.dtype=s16". */
#ifndef VALIDATION_UNTRIED_H
#define VALIDATION_UNTRIED_H

#include "validation/kernel/kernel.h"
#include "validation/support/json.h"

/* Adds all that the kernel lists for this operator. */
void untried_add(json_t *untried, const struct user_kernel *kernel, const tw_op_info *op);

bool untried_meets(const json_t *untried, const struct test_case *c);
void untried_remove(json_t *untried, const struct test_case *c);

#endif
