#include "validation/run/patience.h"

#include "validation/report/status.h"

enum { MOST_LOSSES = 16, MOST_SECONDS = 60 };

/* Each failure takes the greater of its shares of the two limits. */
void patience_spend(json_t *patience, const struct user_kernel *kernel, const json_t *record,
                    bool lost, double seconds)
{
    if (kernel && lost && status_fails(status_of(record)))
        json_object_set_new_nocheck(patience, kernel->path,
                                    json_real(number_field(patience, kernel->path) +
                                              fmax(1.0 / MOST_LOSSES, seconds / MOST_SECONDS)));
}

const char *patience_end(const json_t *patience, const struct user_kernel *kernel)
{
    return kernel && number_field(patience, kernel->path) >= 1
               ? "not run, as the kernel keeps crashing, hanging or writing far out of bounds"
               : NULL;
}
