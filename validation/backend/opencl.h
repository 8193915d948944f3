/* What the parts of the OpenCL backend share. */
#ifndef VALIDATION_BACKEND_OPENCL_H
#define VALIDATION_BACKEND_OPENCL_H

#include <twinop/opencl.h>

#include "validation/backend/backend.h"

/* A kernel that reads more than the cache holds. It is made when it is first needed. */
struct evictor {
    cl_kernel kernel;
    cl_mem buffer;
    size_t items;
    bool in_groups_of_one;
};

struct opencl_device {
    struct backend_options options;
    tw_context *context;
    cl_device_id id;
    char *log;
    cl_mem kept[SLOT_COUNT];
    struct copier *copier;
    struct evictor evictor;
    struct user_program *programs;
};

extern const struct backend_table user_kernel_backend;

const char *opencl_latest_log(const void *state);
tw_status opencl_time_copy(void *state, size_t bytes, double *seconds, tw_error *error);

/* Turns an OpenCL code into a status. `doing` is for the message. */
tw_status opencl_status(cl_int code, const char *doing, tw_error *error);

/* Whether the code tells of a shortage, and so nothing of what was asked. */
bool opencl_ran_out(cl_int code);
/* A launch that the device gave up on shows only in its event. */
cl_int opencl_outcome(cl_event event);

/* Enqueues one round of some work, and gives the event of its end. */
typedef tw_status opencl_work(void *user, cl_event *end, tw_error *error);

/* Times rounds that each move so many bytes, on an in-order queue. */
tw_status opencl_time(struct opencl_device *device, opencl_work *work, void *user, size_t bytes,
                      struct speed *speed, tw_error *error);
void evictor_release(struct evictor *evictor);

/* One of the runner's own, which gets none of the run's build options. */
cl_int opencl_plain_program(const struct opencl_device *device, const char *source,
                            cl_program *program);
/* Memory that was never written may all be one page of zeros, which is too fast to read. */
cl_int opencl_written_buffer(const tw_context *context, size_t bytes, cl_mem *buffer);

/* Plain copy kernels, built when they are first needed. */
void copier_free(struct copier *copier);

/* The device's copies of a job's allocations, by slot. They start zeroed, and each holds a
 * reference. An allocation lies as far into its buffer as aligns its origin. */
struct buffers {
    cl_mem of[SLOT_COUNT];
};

size_t buffer_shift(const struct allocation *allocation);
size_t buffer_bytes(const struct allocation *allocation);

/* What of an allocation goes where in its buffer. A simulator reports every access outside a
 * buffer, so there one ends with its tensor, and for a user's kernel starts with it too. */
struct placement {
    size_t from, bytes, shift, buffer_bytes;
};

struct placement placement_of(const struct opencl_device *device,
                              const struct allocation *allocation);

cl_int buffers_make(struct opencl_device *device, struct buffers *buffers,
                    const struct job_memory *memory);

/* Takes the allocations to the device, does the work, and brings them back even if it refuses. */
tw_status buffers_run(struct opencl_device *device, struct buffers *buffers,
                      const struct job_memory *memory, opencl_work *work, void *user,
                      tw_error *error);
void buffers_release(cl_mem buffers[SLOT_COUNT]);

#endif
