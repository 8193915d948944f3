/* Which cases a user's kernel takes. */
#ifndef VALIDATION_KERNEL_FIT_H
#define VALIDATION_KERNEL_FIT_H

#include "validation/kernel/kernel.h"

enum fit {
    FIT_TAKEN,
    FIT_LEFT_OUT, /* the problem is the cause, the same for all such cases */
    FIT_BAD       /* its `where` is in error */
};

#define WHERE_IS_FALSE "`where` is false"

/* A case that is `borrowed` from the shipped datasets must also be of a kind that the kernel asks
 * for. One that the user wrote is asked for by that. */
enum fit kernel_fit(const struct test_case *c, bool borrowed, struct problem *problem);

/* Whether it is among those that `broadcast: true` asks for. */
bool case_broadcasts(const struct test_case *c);

/* Whether `to` needs nothing of its kernel that `from` did not, so that it may stand in for it. */
bool kernel_may_follow(const struct test_case *from, const struct test_case *to);

#endif
