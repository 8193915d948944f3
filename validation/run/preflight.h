/* Before a run: a user's kernel that never builds, or that its `kernel` block does not fit, is bad
 * input and no failure of a case. */
#ifndef VALIDATION_PREFLIGHT_H
#define VALIDATION_PREFLIGHT_H

#include "validation/run/selection.h"
#include "validation/worker/rig.h"

/* Each prints the compiler's log if there is one, as it may be longer than a problem. */
bool preflight_selection(struct rig *rig, const struct selection *selection,
                         struct problem *problem);
bool preflight_line(struct rig *rig, const char *line, struct problem *problem);

#endif
