/* A shipped case, as a kernel with no sweeps gets it. */
#ifndef VALIDATION_KERNEL_LOAN_H
#define VALIDATION_KERNEL_LOAN_H

#include "validation/kernel/kernel.h"

enum { MAX_LENT_SETTINGS = 16 };

/* The text points into it. */
struct loan {
    struct case_text text;
    struct setting settings[MAX_LENT_SETTINGS + MAX_KERNEL_ATTRIBUTES];
    char keys[MAX_LENT_SETTINGS][64];
};

/* A user's own operator takes the place of the one that the case is written for, whose inputs stand
 * for its first ones. `turn` picks among the values that the kernel lists for its attributes. It
 * fails if the operator has no such input. */
bool loan_make(const struct case_text *text, const struct user_kernel *borrower, int64_t turn,
               struct loan *loan);

#endif
