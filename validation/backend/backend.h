/* What runs an operator for the judge. Every run goes through one of these tables. */
#ifndef VALIDATION_BACKEND_H
#define VALIDATION_BACKEND_H

#include <twinop/tuning.h>

#include "validation/backend/speed.h"
#include "validation/kernel/kernel.h"

struct backend_options {
    const char *device; /* a selector, or NULL */
    const char *build_options;
    const char *tuning; /* a file to load, or NULL */
    bool cache;         /* may load and store program binaries, and load the usual tuning file */
    bool fallback;      /* may replace a variant that does not build */
    bool timing;
    /* As in tw_context_options; may be NULL. */
    void (*watch)(void *user, const tw_launch_info *launch);
    void *watch_user;
    /* Gives the OpenCL C to build in place of `source`, or NULL for that itself. What it gives
     * lasts until it is asked again. It is asked whenever a job needs a program, even one that was
     * built before, since the answer may have changed. May be NULL. */
    const char *(*rewrite)(void *user, const char *source, const char *build_options);
    void *rewrite_user;
};

/* An operator on descriptors. Their offsets step over the guard before each tensor. */
struct job {
    tw_op op;
    int input_count, output_count;
    const tw_desc *descs[MAX_TENSORS]; /* the inputs, then the outputs; NULL if omitted */
    const char *variant;               /* NULL for the backend's choice */
    const struct test_case *c;         /* that it is of, which has its window; NULL for `eval` */
    bool no_workarounds, no_tails;
    bool dry; /* it is only to be rehearsed, so `prepare` makes no buffer */
};

/* What `prepare` tells of a job. */
struct prepared {
    void *state;
    const char *variant; /* static text */
    size_t scratch_bytes;
    tw_knobs knobs;
};

/* A whole host allocation, guards and all. */
struct allocation {
    unsigned char *bytes;
    size_t size;
    size_t guard;  /* the bytes of each of its two guards */
    size_t origin; /* the byte that a user's kernel gets a pointer to; 0 for other work */
};

enum {
    GUARD_BYTES = 4096,
    KERNEL_GUARD_BYTES = 65536, /* around the buffers of a user's kernel */
    SCRATCH = MAX_TENSORS,      /* the library's; those of a user's kernel follow it */
    SLOT_COUNT = SCRATCH + 1 + MAX_KERNEL_SCRATCH
};

/* Of an input, an output or scratch memory. */
static inline int slot_of(const tw_argument *argument, int input_count)
{
    return argument->index + (argument->kind == TW_ARGUMENT_SCRATCH  ? SCRATCH
                              : argument->kind == TW_ARGUMENT_OUTPUT ? input_count
                                                                     : 0);
}

struct job_memory {
    /* By tensor, then the scratch memory. In place, two tensors have the same one. */
    struct allocation *of[SLOT_COUNT];
    const tw_box *window;
};

/* The first slot that has the same allocation. */
int first_user(const struct job_memory *memory, int slot);

struct backend_table {
    const char *name;
    /* The device that `open` would take, with as little use of its driver as can be. */
    tw_status (*find)(const struct backend_options *options, tw_device_info *device,
                      tw_error *error);
    tw_status (*open)(const struct backend_options *options, void **state, tw_error *error);
    const tw_device_info *(*describe)(const void *state);
    tw_status (*prepare)(void *state, const struct job *job, struct prepared *prepared,
                         tw_error *error);
    /* Takes every allocation to the device, runs, and brings every one back, even if it refuses. */
    tw_status (*run)(void *prepared, const struct job_memory *memory, tw_error *error);
    /* Of the latest run; NULL past the last. */
    const tw_launch_info *(*launch)(const void *prepared, int index);
    /* The whole of what the latest `prepare` logged, or NULL. */
    const char *(*log)(const void *state);
    /* Repeats the latest run, which reads and writes so many bytes in all. */
    tw_status (*time)(void *prepared, size_t bytes, struct speed *speed, tw_error *error);
    /* The median for the fastest plain copy that does so. */
    tw_status (*time_copy)(void *state, size_t bytes, double *seconds, tw_error *error);
    void (*release)(void *prepared);
    void (*close)(void *state);
    /* Tells `watch` of the launches that `run` would make, with their arguments. It reads no
     * allocation and calls no driver. NULL if the backend's work is not OpenCL launches. */
    tw_status (*rehearse)(void *prepared, const struct job_memory *memory, tw_error *error);
    /* The size of the buffer that `run` makes for an allocation. */
    size_t (*buffer_bytes)(const struct allocation *allocation);
    /* As tw_plan_tuning_entry; NULL if the backend has no tuning files. */
    tw_status (*tuning_entry)(const void *prepared, char *entry, tw_error *error);
    /* What runs a user's kernel on the same state, from `prepare` on; NULL if nothing can. Its
     * `prepare` gives TW_INVALID for a `kernel` block that does not fit the source. */
    const struct backend_table *for_kernels;

    bool foreign; /* it is not libtwinop, so it has no variants, and need refuse nothing */
    bool lenient; /* it gets the standard judge, unless --judge says otherwise */
};

extern const struct backend_table opencl_backend;

/* An open backend. For the device "reference" there is no table, and only the reference runs. */
struct backend {
    const struct backend_table *table;
    void *state;
    const tw_device_info *device;
};

/* Calls no driver, and gives a device only for the reference. `name` is a table's, or NULL for the
 * first. */
bool backend_choose(const char *name, const struct backend_options *options,
                    struct backend *backend, struct problem *problem);

/* Chooses it, and opens it in this process. */
bool backend_open(const char *name, const struct backend_options *options, struct backend *backend,
                  struct problem *problem);
/* The same backend, with the table that runs this case. */
struct backend backend_for(const struct backend *backend, const struct test_case *c);

void backend_close(struct backend *backend);

#endif
