/* A user's kernel that crashes or hangs on hundreds of shipped cases has its verdict long before
 * the last of them, each of which costs a worker or a timeout. So the rest are not run. */
#ifndef VALIDATION_PATIENCE_H
#define VALIDATION_PATIENCE_H

#include "validation/kernel/kernel.h"
#include "validation/support/json.h"

/* `patience` is an object that starts empty. `kernel` may be NULL, and then nothing runs out. */

/* `lost` says that the case cost its worker. */
void patience_spend(json_t *patience, const struct user_kernel *kernel, const json_t *record,
                    bool lost, double seconds);

/* Why its cases are no longer run, or NULL. */
const char *patience_end(const json_t *patience, const struct user_kernel *kernel);

#endif
