/* Plans: an operator with its kernels chosen and built. A plan keeps a copy of all that it was
 * given, and serves one thread at a time. <twinop/opencl.h> has tw_run. */
#ifndef TWINOP_PLAN_H
#define TWINOP_PLAN_H

#include <twinop/context.h>
#include <twinop/operators.h>

TW_BEGIN_DECLS

typedef struct tw_plan tw_plan;

/* Does what tw_validate does, then picks the best variant for the device and layout. A tensor that
 * is larger than the device's memory is TW_UNSUPPORTED. */
TW_API tw_status tw_configure(tw_context *context, const tw_op *op, const tw_desc *const in[],
                              int in_count, tw_desc *const out[], int out_count, tw_plan **plan,
                              tw_error *error);

/* Zero everything but `size` for the defaults. */
typedef struct tw_plan_options {
    size_t size; /* sizeof(tw_plan_options) */
    /* Forces a variant, on any kind of device. TW_UNSUPPORTED if it does not apply. */
    const char *variant;
    /* Builds the kernels without their detours around known driver faults, to test a driver. */
    bool no_workarounds;
} tw_plan_options;

TW_API tw_status tw_configure_with(tw_context *context, const tw_op *op, const tw_desc *const in[],
                                   int in_count, tw_desc *const out[], int out_count,
                                   const tw_plan_options *options, tw_plan **plan, tw_error *error);

/* The names of an operator's variants; NULL past the last. Every operator has "portable". */
TW_API const char *tw_op_variant(tw_opcode code, int index);

TW_API const char *tw_plan_variant(const tw_plan *plan);

/* The scratch memory that a run needs, often 0. */
TW_API size_t tw_plan_scratch_bytes(const tw_plan *plan);

/* Bit i is set if a window may cover only part of the output's axis i. */
TW_API uint32_t tw_plan_split_axes(const tw_plan *plan, bool in_place);

typedef struct tw_launch_info {
    size_t size; /* of this struct */
    const char *kernel;
    const char *source;
    const char *build_options;
    int dimensions;
    size_t global[3], local[3];
} tw_launch_info;

/* The launches of the plan's latest run, until its next; NULL past the last. */
TW_API const tw_launch_info *tw_plan_launch(const tw_plan *plan, int index);

/* Runs that are already enqueued still complete. NULL is ignored. */
TW_API void tw_plan_release(tw_plan *plan);

/* Configures, runs and waits, on host arrays. Each array holds tw_desc_bytes of its descriptor, so
 * call tw_validate first if an output's size is not known. Outputs may overlap inputs. */
TW_API tw_status tw_compute(tw_context *context, const tw_op *op, const tw_desc *const in[],
                            const void *const in_data[], int in_count, tw_desc *const out[],
                            void *const out_data[], int out_count, tw_error *error);

TW_END_DECLS

#endif
