/* What a case asks of the driver, as a worker saw it. A script is a JSON object:
 *
 *   steps          each build and launch, as script_step gives them
 *   variant        that it came to
 *   scratch_bytes
 *   failure        the fields of a case record, if the driver did not get as far as the launches */
#ifndef VALIDATION_REPRO_SCRIPT_H
#define VALIDATION_REPRO_SCRIPT_H

#include "validation/worker/rig.h"

/* Builds the kernels in a worker, which makes no buffer and launches nothing, so that no fault of a
 * run can cut the script short. `variant` may be NULL. It gives NULL at an interrupt. */
json_t *script_rehearse(const struct rig *rig, const struct test_case *c, const char *variant);

/* Its texts and values are C literals already, as JSON cannot hold every byte. */
json_t *script_step(const tw_launch_info *launch);

#endif
