/* Devices and contexts. A context holds a device, a queue and the programs built so far. Threads
 * may share it freely. */
#ifndef TWINOP_CONTEXT_H
#define TWINOP_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <twinop/status.h>

TW_BEGIN_DECLS

typedef enum tw_device_kind {
    TW_DEVICE_OTHER = 0,
    TW_DEVICE_CPU = 1,
    TW_DEVICE_GPU = 2,
    TW_DEVICE_SIMULATOR = 3 /* claims to be both, as Oclgrind does */
} tw_device_kind;

typedef struct tw_device_info {
    size_t size; /* of this struct */
    tw_device_kind kind;
    char name[256];
    char platform[256];
    char driver[256];
    char version[256]; /* "OpenCL 3.0 ..." */
    uint32_t compute_units;
    uint64_t max_group_size;
    uint64_t max_buffer_bytes;
    uint64_t memory_bytes;
    bool full_profile;
    bool subnormals;     /* claims to keep f32 subnormals */
    bool exact_division; /* claims correctly rounded division, on request */
    bool tensor_cores;   /* of a kind that twinop uses */
} tw_device_info;

/* "cpu", "gpu", "simulator" or "other". */
TW_API const char *tw_device_kind_name(tw_device_kind kind);

/* The devices of all platforms, sorted by name. The list may be empty. */
typedef struct tw_device_list tw_device_list;
TW_API tw_status tw_device_list_open(tw_device_list **list, tw_error *error);
/* NULL past the last device. */
TW_API const tw_device_info *tw_device_list_get(const tw_device_list *list, int index);
/* The device that tw_context_open would take. It lasts as long as the list. */
TW_API tw_status tw_device_list_pick(const tw_device_list *list, const char *selector,
                                     const tw_device_info **device, tw_error *error);
TW_API void tw_device_list_release(tw_device_list *list);

struct tw_launch_info; /* in <twinop/plan.h> */

/* Zero everything but `size` for the defaults. */
typedef struct tw_context_options {
    size_t size;               /* sizeof(tw_context_options) */
    const char *build_options; /* added to those of every program */
    /* Where program binaries are kept. Default: $TWINOP_CACHE_DIR, else twinop in the XDG cache. */
    const char *cache_dir;
    bool no_cache;    /* build from source, and write no file */
    bool no_fallback; /* a tuned variant that does not build is an error */
    bool profiling;   /* tw_context_open makes its queue with profiling on */
    /* Gets whole build logs and warnings, on the thread that opens it or configures a plan. */
    void (*log)(void *user, const char *message);
    void *log_user;
    /* Is told of each build and each launch before the driver is, so that it knows what a driver
     * died of. A build has only `source` and `build_options`; one that failed is told again
     * whenever it is needed. It runs on the thread that is configuring or running a plan, and must
     * do neither. */
    void (*watch)(void *user, const struct tw_launch_info *launch);
    void *watch_user;
    /* For tools that alter kernels. It is asked whenever a plan needs a program, and gives the
     * OpenCL C to build in place of `source`, or NULL for that itself. The text is copied, and each
     * different one is built once. It runs on one thread at a time, and must not use the
     * context. */
    const char *(*rewrite)(void *user, const char *source, const char *build_options);
    void *rewrite_user;
    /* What `twinop tune` wrote. Default: $TWINOP_TUNING, else tuning.txt in the cache, and none
     * with `no_cache`. What is stale or damaged in it is ignored, with a warning to `log`. */
    const char *tuning_file;
} tw_context_options;

typedef struct tw_context tw_context;

/* The selector is an index into the device list, "gpu", "cpu", or part of a device's or platform's
 * name in any letter case. It must match exactly one device. If it is NULL or empty,
 * $TWINOP_DEVICE stands in; without that, the first GPU is taken, else the first CPU, else the
 * first device. `options` may be NULL. */
TW_API tw_status tw_context_open(const char *selector, const tw_context_options *options,
                                 tw_context **context, tw_error *error);

TW_API const tw_device_info *tw_context_device(const tw_context *context);

/* The context lives on until its last plan is released too. NULL is ignored. */
TW_API void tw_context_release(tw_context *context);

TW_END_DECLS

#endif
