/* Reducing a failing case to a least one that fails the same way. */
#ifndef VALIDATION_SHRINK_H
#define VALIDATION_SHRINK_H

#include "validation/worker/tester.h"

/* Shrinks the `example` of each of these cause records, in `seconds` for all, and adds `shrunk` and
 * `repro` to them. It ends early at an interrupt. */
void shrink_causes(struct rig *rig, json_t *causes, double seconds);

#endif
