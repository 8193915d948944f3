/* Plans: an operator with its kernels chosen and built. A plan keeps a copy of all that it was
 * given, and serves one thread at a time. <twinop/opencl.h> has tw_run. */
#ifndef TWINOP_PLAN_H
#define TWINOP_PLAN_H

#include <twinop/context.h>
#include <twinop/operators.h>

TW_BEGIN_DECLS

typedef struct tw_plan tw_plan;
struct tw_knobs; /* in <twinop/tuning.h> */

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
    /* The plan makes no buffer on the device. It serves tw_plan_rehearse, and tw_run refuses it. */
    bool dry;
    /* TW_WITHOUT_ flags. */
    uint64_t without;
    /* TW_UNSUPPORTED if the variant or the operator does not take one of them. With these or a
     * `variant`, the tuning file has no say. */
    const struct tw_knobs *knobs;
} tw_plan_options;

/* The variants "cpu" and "gpu" then pass over every element that is not in a whole vector, so a run
 * that leaves their fast path goes wrong wherever such an element matters. */
#define TW_WITHOUT_TAILS 1U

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

typedef enum tw_argument_kind {
    TW_ARGUMENT_VALUE = 0, /* `data`, by value */
    TW_ARGUMENT_INPUT = 1, /* the buffer of input `index` */
    TW_ARGUMENT_OUTPUT = 2,
    TW_ARGUMENT_SCRATCH = 3,
    TW_ARGUMENT_CONSTANTS = 4, /* a read-only buffer that holds `data` */
    TW_ARGUMENT_LOCAL = 5,     /* `bytes` of local memory */
    TW_ARGUMENT_NULL = 6       /* in place of a buffer that has nothing to hold */
} tw_argument_kind;

/* A kernel's argument. Its size is fixed for good. */
typedef struct tw_argument {
    tw_argument_kind kind;
    int index;
    tw_dtype dtype; /* of the elements of `data` */
    size_t bytes;
    const void *data;
    uint64_t reserved[2];
} tw_argument;

typedef struct tw_launch_info {
    size_t size; /* of this struct */
    const char *kernel;
    const char *source;
    const char *build_options;
    int dimensions;
    size_t global[3], local[3];
    /* Only for a context's `watch`, and only until it returns; otherwise there are none. */
    int argument_count;
    const tw_argument *arguments;
} tw_launch_info;

/* Tells the context's `watch` of the launches of such a run, and calls no driver. `window` may be
 * NULL; it and `scratch_offset` are as in tw_run_args. */
TW_API tw_status tw_plan_rehearse(const tw_plan *plan, const tw_box *window, bool in_place,
                                  size_t scratch_offset, tw_error *error);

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
