/* The OpenGL ES 3.1 compute backend: `--backend gles`. docs/gles.md describes it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "backends/gles/plan.h"

static tw_status open_backend(const tw_backend_options *options, tw_device_info *info, void **state,
                              tw_error *error)
{
    if (*options->build_options)
        return fail(error, TW_INVALID, "GLSL ES has no build options; leave --build-options out");
    struct device *device = malloc(sizeof *device);
    if (!device)
        return fail(error, TW_NO_MEMORY, "no memory for a device");
    const tw_status status = device_open(options->device, device, info, error);
    if (status == TW_OK)
        *state = device;
    else
        free(device);
    return status;
}

static void close_backend(void *state)
{
    programs_free(state);
    device_close(state);
    free(state);
}

static void release(void *state, void *prepared)
{
    (void)state;
    struct plan *plan = prepared;
    glDeleteBuffers(BINDINGS, plan->buffers);
    free(plan->table.bytes);
    free(plan);
}

static tw_status prepare(void *state, const tw_job *job, void **prepared, tw_error *error)
{
    struct plan *plan = malloc(sizeof *plan);
    if (!plan)
        return fail(error, TW_NO_MEMORY, "no memory for a plan");
    *plan = (struct plan){.device = state, .job = job};
    glGenBuffers(BINDINGS, plan->buffers);
    plan_job(plan);
    const tw_status status = plan->error.status;
    if (status == TW_OK) {
        *prepared = plan;
    } else {
        *error = plan->error;
        release(state, plan);
    }
    return status;
}

/* Binds a buffer of `size` bytes that starts with `start`. */
static tw_status upload(const struct plan *plan, int binding, int64_t size, tw_allocation start,
                        tw_error *error)
{
    const int64_t in_words = size ? (size + 3) / 4 * 4 : 4, most = plan->device->max_buffer_bytes;
    if (in_words > most)
        return fail(error, TW_UNSUPPORTED,
                    "it needs a buffer of %" PRId64 " bytes; a storage block holds %" PRId64
                    " on this device",
                    in_words, most);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)binding, plan->buffers[binding]);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)in_words, NULL, GL_DYNAMIC_COPY);
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)start.size, start.bytes);
    return check_calls("writing a buffer", error);
}

/* It goes through a second buffer, as NVIDIA moves one that was mapped to the host's memory for
 * good, where `time` would then measure the bus. */
static tw_status download(GLuint buffer, tw_allocation to, tw_error *error)
{
    const GLsizeiptr size = (GLsizeiptr)to.size;
    GLuint staging = 0;
    glGenBuffers(1, &staging);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, staging);
    glBufferData(GL_COPY_WRITE_BUFFER, size, NULL, GL_STREAM_READ);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, size);
    const void *bytes = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, size, GL_MAP_READ_BIT);
    if (bytes)
        memcpy(to.bytes, bytes, to.size);
    const bool intact = bytes && glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    glDeleteBuffers(1, &staging);
    const tw_status status = check_calls("reading a buffer", error);
    if (status == TW_OK && !intact)
        return fail(error, TW_DEVICE_FAILURE, "OpenGL ES lost a buffer while it was read");
    return status;
}

static tw_status run(void *state, const tw_job *job, void *prepared, const tw_allocation inputs[],
                     const tw_allocation outputs[], tw_error *error)
{
    (void)state;
    const struct plan *plan = prepared;
    tw_allocation homes[BINDINGS] = {0};
    tw_status status = TW_OK;
    for (int i = 0; status == TW_OK && i < BINDINGS; i++) {
        if (tensor_of(job, i))
            homes[i] = i < job->input_count ? inputs[i] : outputs[i - job->input_count];
        if (job->in_place != TW_NOT_IN_PLACE && i != job->in_place &&
            homes[i].bytes == inputs[job->in_place].bytes) {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)i, plan->buffers[job->in_place]);
            homes[i] = (tw_allocation){0};
        } else if (i == SCRATCH && plan->scratch_bytes) {
            status = upload(plan, i, plan->scratch_bytes, plan->table, error);
        } else {
            status = upload(plan, i, (int64_t)homes[i].size, homes[i], error);
        }
    }
    if (status != TW_OK)
        return status;
    dispatch_all(plan);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    status = check_calls("dispatching", error);
    for (int i = 0; status == TW_OK && i < BINDINGS; i++)
        if (homes[i].bytes)
            status = download(plan->buffers[i], homes[i], error);
    return status;
}

static double clock_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* ES has no timer without an extension, so this includes the wait for the device. */
static tw_status time_run(void *state, void *prepared, double *seconds, tw_error *error)
{
    (void)state;
    const double started = clock_seconds();
    dispatch_all(prepared);
    glFinish();
    *seconds = clock_seconds() - started;
    return check_calls("dispatching", error);
}

const tw_backend twinop_backend = {
    .size = sizeof(tw_backend),
    .version = TW_BACKEND_VERSION,
    .name = "gles",
    .takes = TW_TAKES_STRIDES | TW_TAKES_BROADCAST | TW_TAKES_WINDOWS | TW_TAKES_IN_PLACE,
    .strict = true,
    .open = open_backend,
    .prepare = prepare,
    .run = run,
    .time = time_run,
    .release = release,
    .close = close_backend,
};
