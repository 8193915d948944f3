/* A tester's worker: it opens the device once, and runs one case for each request.
 *
 * A request has the case's `line`, and the other fields of struct attempt. The
 * answer is the fields of a case record, and `spoiled` if the worker is not to be used again. To a
 * request for its `pulse`, the worker answers whether it is `sound`: still able to pass anything.
 */
#ifndef VALIDATION_SERVE_H
#define VALIDATION_SERVE_H

#include "validation/worker/worker.h"

#define OPENING_FAILED "an error while opening the device"

/* `user` is the rig. */
worker_service serve_cases;

#endif
