/* A worker that hosts mutants. Its requests and answers are those of serve.h, with more fields.
 *
 * A source is known by a hash of its text, and a program by that, a space and its build options.
 *
 *   request  cache     a folder for the driver's own cache; only a worker's first request sets it
 *            bug       `kind`, `length`, `after`, and `places`: where it begins in each source
 *            probe     a program, whose probe is to be built in its place
 *   answer   programs  for each that was launched, an object with its kernels as keys
 *            effort    from the first launch on, by effort_of
 *            source    the text of the one that was probed */
#ifndef VALIDATION_HOST_H
#define VALIDATION_HOST_H

#include "validation/worker/rig.h"

enum { SOURCE_KEY_LENGTH = 16 };

/* `user` is the rig. */
worker_service host_mutants;

static inline bool runs_on_host(const struct rig *rig)
{
    return rig->device.kind == TW_DEVICE_CPU || rig->device.kind == TW_DEVICE_SIMULATOR;
}

/* A clock for how long the kernels of a process run, in seconds. Where they run on the host it is
 * processor time, which a busy machine does not stretch. 0 is this process. */
double effort_of(const struct rig *rig, pid_t process);

#endif
