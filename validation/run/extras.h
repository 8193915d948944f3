/* What a selection has of the user's own: kernels, with the cases that they left out, and
 * tolerances.
 */
#ifndef VALIDATION_EXTRAS_H
#define VALIDATION_EXTRAS_H

#include "validation/kernel/kernel.h"
#include "validation/support/json.h"

struct kernel_use {
    const struct user_kernel *kernel;
    int64_t cases;
    json_t *left_out; /* counts, by cause */
    json_t *untried;  /* an array of the types that it lists, and has no borrowed case of */
    json_t *ops;      /* by name, whether one that had a case to offer got any */
    json_t *builds;   /* by options, a case line for the first few, and null for others */
    struct kernel_use *next;
};

/* Starts zeroed. */
struct extras {
    struct kernel_use *uses;
    int64_t kernel_cases;
    json_t *tolerances; /* counts of cases, by text; NULL if there are none */
};

void extras_add(struct extras *extras, const struct test_case *c, const char *line);
void extras_leave_out(struct extras *extras, const struct test_case *c, const char *cause);
void extras_note_untried(struct extras *extras, const struct user_kernel *kernel, json_t *untried);
/* So that it is reported even if it has no case in this suite. */
void extras_name(struct extras *extras, const struct user_kernel *kernel);

/* Fails if a kernel has left out every case of one of its operators. */
bool extras_check(const struct extras *extras, struct problem *problem);

/* Adds `kernels` and `tolerances` to a run record, if there are any. */
void extras_record(const struct extras *extras, json_t *run);

void extras_free(struct extras *extras);

#endif
