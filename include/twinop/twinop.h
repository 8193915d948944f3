/* twinop: tensor and image operators on OpenCL.
 *
 * This header is the whole interface but for what needs OpenCL's own types: to run a plan on
 * device buffers, include <twinop/opencl.h> instead.
 *
 * The library has no global state, and never prints, exits, forks or aborts. */
#ifndef TWINOP_TWINOP_H
#define TWINOP_TWINOP_H

#include <twinop/context.h>
#include <twinop/operators.h>
#include <twinop/plan.h>
#include <twinop/status.h>
#include <twinop/tensor.h>
#include <twinop/tuning.h>

#endif
