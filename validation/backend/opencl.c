/* Our own library as a backend, through its public interface alone. */
#include "validation/backend/opencl.h"

#include <stdlib.h>
#include <string.h>

#include "validation/support/memory.h"

/* Making a buffer can cost a GPU more than a small case does, so those up to this size are kept. */
enum { KEPT_BYTES = 1 << 20 };

struct device {
    tw_context *context;
    char *log;
    cl_mem kept[MAX_TENSORS + 1];
    struct copier *copier;
};

struct plan {
    struct device *device;
    tw_plan *plan;
    int input_count;
    cl_mem buffers[MAX_TENSORS + 1]; /* each holds a reference */
    tw_run_args args;
};

tw_status opencl_status(cl_int code, const char *doing, tw_error *error)
{
    if (code == CL_SUCCESS)
        return TW_OK;
    error->status = TW_DEVICE_FAILURE;
    snprintf(error->message, sizeof error->message, "OpenCL error %d while %s", (int)code, doing);
    return TW_DEVICE_FAILURE;
}

static void keep_log(void *user, const char *message)
{
    struct device *device = user;
    free(device->log);
    device->log = must(strdup(message));
}

static tw_status find_device(const struct backend_options *options, tw_device_info *device,
                             tw_error *error)
{
    tw_device_list *list = NULL;
    const tw_device_info *picked = NULL;
    tw_status status = tw_device_list_open(&list, error);
    if (status == TW_OK)
        status = tw_device_list_pick(list, options->device, &picked, error);
    if (status == TW_OK)
        *device = *picked;
    tw_device_list_release(list);
    return status;
}

static tw_status open_device(const struct backend_options *options, void **state, tw_error *error)
{
    struct device *device = zeroed(1, sizeof *device);
    const tw_context_options ours = {.size = sizeof ours,
                                     .build_options = options->build_options,
                                     .no_cache = !options->cache,
                                     .no_fallback = !options->fallback,
                                     .profiling = options->timing,
                                     .log = keep_log,
                                     .log_user = device,
                                     .watch = options->watch,
                                     .watch_user = options->watch_user,
                                     .rewrite = options->rewrite,
                                     .rewrite_user = options->rewrite_user};
    const tw_status status = tw_context_open(options->device, &ours, &device->context, error);
    if (status == TW_OK)
        *state = device;
    else
        free(device);
    return status;
}

static const tw_device_info *describe(const void *state)
{
    return tw_context_device(((const struct device *)state)->context);
}

static tw_status prepare(void *state, const struct job *job, struct prepared *prepared,
                         tw_error *error)
{
    struct device *device = state;
    free(device->log);
    device->log = NULL;
    tw_desc copies[REF_MAX_OUTPUTS], *out[REF_MAX_OUTPUTS] = {0};
    for (int i = 0; i < job->output_count; i++)
        if (job->descs[job->input_count + i]) {
            copies[i] = *job->descs[job->input_count + i];
            out[i] = &copies[i];
        }
    const tw_plan_options options = {sizeof options, job->variant, job->no_workarounds, job->dry};
    tw_plan *made = NULL;
    const tw_status status =
        tw_configure_with(device->context, &job->op, job->descs, job->input_count, out,
                          job->output_count, &options, &made, error);
    if (status != TW_OK)
        return status;
    struct plan *plan = zeroed(1, sizeof *plan);
    *plan = (struct plan){.device = device, .plan = made, .input_count = job->input_count};
    *prepared = (struct prepared){plan, tw_plan_variant(made), tw_plan_scratch_bytes(made)};
    return TW_OK;
}

static int first_user(const struct job_memory *memory, int slot)
{
    int first = 0;
    while (memory->of[first] != memory->of[slot])
        first++;
    return first;
}

static cl_int find_buffer(struct plan *plan, const struct job_memory *memory, int slot)
{
    cl_context context = tw_context_cl(plan->device->context);
    cl_mem *buffer = &plan->buffers[slot], *kept = &plan->device->kept[slot];
    const size_t size = memory->of[slot]->size;
    const int first = first_user(memory, slot);
    cl_int code = CL_SUCCESS;
    if (*buffer)
        return code;
    if (first == slot && size > KEPT_BYTES) {
        *buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &code);
        return code;
    }
    if (first == slot && !*kept)
        *kept = clCreateBuffer(context, CL_MEM_READ_WRITE, KEPT_BYTES, NULL, &code);
    *buffer = first == slot ? *kept : plan->buffers[first];
    return code ? code : clRetainMemObject(*buffer);
}

static cl_int transfer(struct plan *plan, const struct job_memory *memory, bool to_device)
{
    cl_command_queue queue = tw_context_queue(plan->device->context);
    cl_int code = CL_SUCCESS;
    for (int slot = 0; !code && slot <= SCRATCH; slot++) {
        const struct allocation *host = memory->of[slot];
        if (!host)
            continue;
        code = find_buffer(plan, memory, slot);
        if (code || first_user(memory, slot) != slot)
            continue;
        cl_mem buffer = plan->buffers[slot];
        code = to_device ? clEnqueueWriteBuffer(queue, buffer, false, 0, host->size, host->bytes, 0,
                                                NULL, NULL)
                         : clEnqueueReadBuffer(queue, buffer, false, 0, host->size, host->bytes, 0,
                                               NULL, NULL);
    }
    return code;
}

/* A launch that the device gave up on shows only in its event. */
static cl_int outcome_of(cl_event event)
{
    cl_int state = CL_COMPLETE;
    const cl_int code =
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    clReleaseEvent(event);
    return code ? code : state < 0 ? state : CL_SUCCESS;
}

static tw_status run_once(void *prepared, cl_event *end, tw_error *error)
{
    struct plan *plan = prepared;
    plan->args.event = end;
    return tw_run(plan->plan, &plan->args, error);
}

static tw_status run(void *prepared, const struct job_memory *memory, tw_error *error)
{
    struct plan *plan = prepared;
    cl_event end = NULL;
    tw_status status = opencl_status(transfer(plan, memory, true), "writing the buffers", error);
    plan->args = (tw_run_args){.size = sizeof plan->args,
                               .inputs = plan->buffers,
                               .outputs = plan->buffers + plan->input_count,
                               .window = memory->window,
                               .scratch = plan->buffers[SCRATCH],
                               .scratch_offset = GUARD_BYTES};
    if (status == TW_OK)
        status = run_once(plan, &end, error);
    const cl_int read = status == TW_DEVICE_FAILURE ? CL_SUCCESS : transfer(plan, memory, false);
    const cl_int finished = clFinish(tw_context_queue(plan->device->context));
    const cl_int ran = end ? outcome_of(end) : CL_SUCCESS;
    if (status == TW_OK)
        status = opencl_status(ran ? ran : finished, "running the kernels", error);
    return status == TW_OK ? opencl_status(read, "reading the buffers", error) : status;
}

static tw_status rehearse(void *prepared, const struct job_memory *memory, tw_error *error)
{
    const struct plan *plan = prepared;
    bool in_place = false;
    for (int slot = plan->input_count; slot < SCRATCH; slot++)
        in_place |= memory->of[slot] && first_user(memory, slot) != slot;
    return tw_plan_rehearse(plan->plan, memory->window, in_place, GUARD_BYTES, error);
}

static size_t buffer_bytes(size_t allocation_bytes)
{
    return allocation_bytes > KEPT_BYTES ? allocation_bytes : KEPT_BYTES;
}

static const tw_launch_info *launch(const void *prepared, int index)
{
    return tw_plan_launch(((const struct plan *)prepared)->plan, index);
}

static const char *latest_log(const void *state)
{
    return ((const struct device *)state)->log;
}

static tw_status time_run(void *prepared, double *seconds, tw_error *error)
{
    return opencl_time(run_once, prepared, seconds, error);
}

static tw_status time_copy(void *state, size_t bytes, double *seconds, tw_error *error)
{
    struct device *device = state;
    return opencl_time_copy(device->context, &device->copier, bytes, seconds, error);
}

static void release_buffers(cl_mem buffers[])
{
    for (int slot = 0; slot <= SCRATCH; slot++)
        if (buffers[slot])
            clReleaseMemObject(buffers[slot]);
}

static void release(void *prepared)
{
    struct plan *plan = prepared;
    release_buffers(plan->buffers);
    tw_plan_release(plan->plan);
    free(plan);
}

static void close_device(void *state)
{
    struct device *device = state;
    release_buffers(device->kept);
    copier_free(device->copier);
    tw_context_release(device->context);
    free(device->log);
    free(device);
}

const struct backend_table opencl_backend = {"opencl",    find_device,
                                             open_device, describe,
                                             prepare,     run,
                                             launch,      latest_log,
                                             time_run,    time_copy,
                                             release,     close_device,
                                             rehearse,    .buffer_bytes = buffer_bytes};
