/* The part of the interface that uses OpenCL's types: your own queue and buffers. */
#ifndef TWINOP_OPENCL_H
#define TWINOP_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <twinop/twinop.h>

TW_BEGIN_DECLS

/* A context on the caller's queue, which may be out of order. It retains the queue. */
TW_API tw_status tw_context_wrap(cl_command_queue queue, const tw_context_options *options,
                                 tw_context **context, tw_error *error);

/* Borrowed: they last as long as the context. */
TW_API cl_context tw_context_cl(const tw_context *context);
TW_API cl_command_queue tw_context_queue(const tw_context *context);

/* Zero what you do not use. */
typedef struct tw_run_args {
    size_t size; /* sizeof(tw_run_args) */
    /* As many as tw_configure was given. NULL will do for an omitted or empty tensor. */
    const cl_mem *inputs;
    const cl_mem *outputs;
    /* A box of the output; nothing is written outside it. Windows that tile the output give the
     * whole result. See tw_plan_split_axes. */
    const tw_box *window;
    cl_command_queue queue; /* another queue of the same OpenCL context and device */
    cl_uint wait_count;
    const cl_event *wait_list;
    cl_event *event; /* completes after the last launch; the caller releases it */
    /* tw_plan_scratch_bytes of any content, in place of the plan's own. Runs of one plan that may
     * overlap in time each need their own. */
    cl_mem scratch;
    size_t scratch_offset; /* in bytes, a multiple of 16 */
} tw_run_args;

/* Enqueues the plan's launches; it neither waits nor allocates.
 *
 * The run is in place if the first output is the very same elements as an input. Any other memory
 * shared with an output, and a buffer too small for its descriptor, is TW_INVALID. If the driver
 * fails between two launches, the outputs are undefined. */
TW_API tw_status tw_run(tw_plan *plan, const tw_run_args *args, tw_error *error);

TW_END_DECLS

#endif
