/* Backend plug-ins: your own implementation of the operators, judged by `twinop validate --backend
 * PATH`. A plug-in is a shared object that defines `twinop_backend`. docs/backends.md is the guide.
 *
 * It is loaded in worker processes, each of which calls it from one thread. It may call any tw_
 * function of these headers without linking to the library. */
#ifndef TWINOP_BACKEND_H
#define TWINOP_BACKEND_H

#include <twinop/context.h>
#include <twinop/operators.h>

TW_BEGIN_DECLS

/* Structs only grow at their ends, and start with their size, so a plug-in keeps working with later
 * releases. This number changes only if that promise cannot be kept. */
#define TW_BACKEND_VERSION 1

typedef struct tw_backend_options {
    size_t size;               /* of this struct */
    const char *device;        /* --device or $TWINOP_DEVICE; NULL if neither is given */
    const char *build_options; /* --build-options, or "" */
} tw_backend_options;

/* An operator on tensors that tw_validate has accepted. It lasts until `release`. */
typedef struct tw_job {
    size_t size; /* of this struct */
    const tw_op *op;
    /* As many as the operator has; NULL for an omitted tensor. Offsets are never 0, since each
     * steps over a guard. */
    int input_count, output_count;
    const tw_desc *const *inputs;
    const tw_desc *const *outputs;
    const tw_box *window; /* the part of the outputs to write; NULL for all */
    int in_place;         /* the input that the first output overwrites, or TW_NOT_IN_PLACE */
} tw_job;

/* The host memory around one tensor, guards and padding included. The first element lies `offset`
 * elements into it. Its size is fixed for good. */
typedef struct tw_allocation {
    void *bytes; /* NULL for an omitted tensor */
    size_t size;
} tw_allocation;

/* What a plug-in can take. A case that needs anything else is skipped, and never shown to it. */
enum {
    TW_TAKES_STRIDES = 1,   /* tensors that are not row-major and contiguous */
    TW_TAKES_BROADCAST = 2, /* data inputs of different shapes */
    TW_TAKES_WINDOWS = 4,
    TW_TAKES_IN_PLACE = 8
};

/* A function that fails says why in `error->message`. TW_UNSUPPORTED makes the case a skip, and any
 * other failure an error. Only `run` is required; the other functions may be NULL. */
typedef struct tw_backend {
    size_t size; /* sizeof(tw_backend) */
    int version; /* TW_BACKEND_VERSION */
    const char *name;
    uint32_t takes; /* TW_TAKES_ bits */
    bool strict;    /* it is held to the strict judge, unless --judge says otherwise */

    /* `device` comes filled in as a CPU with the plug-in's name, which keeps subnormals and has no
     * limits. Correct what is not so. */
    tw_status (*open)(const tw_backend_options *options, tw_device_info *device, void **state,
                      tw_error *error);
    /* Whatever it leaves in `prepared` is passed to the next three. */
    tw_status (*prepare)(void *state, const tw_job *job, void **prepared, tw_error *error);
    /* A device with memory of its own takes each allocation whole and brings each back whole,
     * inputs too, so that stray writes show. In place, two allocations are the same. */
    tw_status (*run)(void *state, const tw_job *job, void *prepared, const tw_allocation inputs[],
                     const tw_allocation outputs[], tw_error *error);
    /* Repeats the latest run, and gives its time without the transfers. For `twinop bench`, which
     * otherwise times `run` on the host's clock. */
    tw_status (*time)(void *state, void *prepared, double *seconds, tw_error *error);
    void (*release)(void *state, void *prepared);
    void (*close)(void *state);
} tw_backend;

TW_API extern const tw_backend twinop_backend;

TW_END_DECLS

#endif
