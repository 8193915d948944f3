/* The context from the inside: a device, its queue and the programs built so far. */
#ifndef TWI_CONTEXT_H
#define TWI_CONTEXT_H

#include <pthread.h>
#include <stdatomic.h>

#include <twinop/opencl.h>

#include "src/core/error.h"

typedef struct twi_device {
    cl_device_id id;
    cl_platform_id platform;
    tw_device_info info;
    bool little_endian;
    cl_uint native_floats; /* in a vector of its hardware */
    bool llvmpipe;         /* Mesa's software device, with its slow builds and short loops */
    int nvidia_sm;         /* the compute capability, as 90 for 9.0; 0 for other makers */
} twi_device;

/* Once `lock` is free, only `next` ever changes. */
typedef struct twi_program {
    struct twi_program *next;
    pthread_mutex_t lock; /* held while it is being built */
    const char *embedded;
    const char *source; /* what is built: that, or `rewritten` */
    char *rewritten;
    char *options;
    cl_program cl;
    tw_error failure; /* of the compiler, which is not asked twice */
} twi_program;

struct tw_context {
    atomic_int references;
    twi_device device;
    cl_context cl;
    cl_command_queue queue;
    char *build_options;
    char *cache_dir; /* NULL for no cache */
    char *tunings;   /* the sound entries of this device in the tuning file; may be NULL */
    bool no_fallback;
    void (*log)(void *user, const char *message);
    void *log_user;
    void (*watch)(void *user, const tw_launch_info *launch);
    void *watch_user;
    const char *(*rewrite)(void *user, const char *source, const char *build_options);
    void *rewrite_user;
    pthread_mutex_t lock; /* of the list of programs */
    twi_program *programs;
};

/* cl_status.c */
tw_status twi_cl_failure(cl_int code, const char *call, tw_error *error);

static inline tw_status twi_cl(cl_int code, const char *call, tw_error *error)
{
    if (code == CL_SUCCESS)
        return TW_OK;
    return twi_cl_failure(code, call, error) == TW_NO_MEMORY ? TW_NO_MEMORY : TW_DEVICE_FAILURE;
}

/* Such a failure says nothing of the call, which may well succeed later. */
static inline bool twi_ran_out(cl_int code)
{
    return code == CL_OUT_OF_HOST_MEMORY || code == CL_OUT_OF_RESOURCES;
}

/* Calls an OpenCL function that returns its status, and names it if it fails. */
#define TWI_CL(error, function, ...) twi_cl(function(__VA_ARGS__), #function, error)

/* device.c */
tw_status twi_device_describe(cl_device_id id, twi_device *device, tw_error *error);
tw_status twi_device_select(const char *selector, twi_device *device, tw_error *error);

/* context.c */
void twi_log(const tw_context *context, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* program.c. `source` is one of the embedded kernels. The program lasts as long as the context. */
tw_status twi_program_get(tw_context *context, const char *source, const char *options,
                          const twi_program **program, tw_error *error);
void twi_programs_release(twi_program *first);

/* binary.c. A binary is to be freed, and has a zero after its end. Each gives NULL if it fails, and
 * then `code` tells why, unless there is just no binary. */
unsigned char *twi_binary_of(const tw_context *context, cl_program cl, size_t *size, cl_int *code);
cl_program twi_from_binary(const tw_context *context, const unsigned char *binary, size_t size,
                           const char *options, cl_int *code);
/* A program that uses wgmma defines this macro, and is built again after its build has failed. */
#define TWI_HOPPER "HOPPER"
enum { TWI_HOPPER_SM = 90 };
cl_program twi_rebuild_for_hopper(const tw_context *context, cl_program failed, const char *options,
                                  cl_int *code);

/* cache.c. A cache that cannot be read or written only costs a build. */
cl_program twi_cache_load(const tw_context *context, const twi_program *program);
void twi_cache_store(const tw_context *context, const twi_program *program);

#endif
