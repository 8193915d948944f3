/* A user's kernel as a backend, on the context of the OpenCL one. */
#include <stdlib.h>

#include "validation/backend/user_program.h"
#include "validation/kernel/call.h"
#include "validation/support/memory.h"

/* PoCL compiles a kernel again for each work-group size, and left to itself picks a new one for
 * most global sizes. So a CPU gets this one or 1 where the user leaves it open. */
enum { CPU_GROUP = 64 };

struct work {
    struct opencl_device *device;
    const struct test_case *c;
    const struct user_program *program;
    struct kernel_call call;
    const struct job_memory *memory;
    struct buffers buffers;
    cl_mem views[SLOT_COUNT]; /* sub-buffers, from each allocation's origin to its end */
    cl_mem *lists;            /* scales and zero points, by launch and argument */
    int launched;             /* how many of the call's launches the latest run came to */
};

static tw_status refuse(tw_status status, const struct problem *problem, tw_error *error)
{
    error->status = status;
    snprintf(error->message, sizeof error->message, "%.*s", (int)sizeof error->message - 1,
             problem->text);
    return status;
}

static void choose_group(const struct work *work, const struct user_entry *entry,
                         tw_launch_info *launch)
{
    const bool cpu = tw_context_device(work->device->context)->kind == TW_DEVICE_CPU;
    if (*launch->local || !(cpu || *entry->required_group))
        return;
    for (int i = 0; i < launch->dimensions; i++)
        launch->local[i] =
            *entry->required_group ? entry->required_group[i]
            : !i && *launch->global % CPU_GROUP == 0 && entry->most_group >= CPU_GROUP ? CPU_GROUP
                                                                                       : 1;
}

struct limits {
    size_t items[16];
    cl_ulong local_bytes;
};

static tw_status find_limits(cl_device_id device, struct limits *most, tw_error *error)
{
    cl_int code = clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof most->items,
                                  most->items, NULL);
    code = code ? code
                : clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof most->local_bytes,
                                  &most->local_bytes, NULL);
    return opencl_status(code, "asking for the device's limits", error);
}

static bool within_limits(const struct work *work, const struct limits *most,
                          const struct user_entry *entry, const tw_launch_info *launch,
                          struct problem *problem)
{
    cl_ulong local = entry->own_local_bytes;
    double items = 1;
    for (int i = 0; i < launch->dimensions; i++) {
        items *= (double)launch->local[i];
        if (launch->local[i] > most->items[i])
            return FAIL(problem, "the device allows a local size of %zu in dimension %d",
                        most->items[i], i);
    }
    for (int i = 0; i < launch->argument_count; i++)
        local += launch->arguments[i].kind == TW_ARGUMENT_LOCAL ? launch->arguments[i].bytes : 0;
    if (items > (double)tw_context_device(work->device->context)->max_group_size)
        return FAIL(problem, "the device allows work-groups of %zu",
                    (size_t)tw_context_device(work->device->context)->max_group_size);
    return local <= most->local_bytes ||
           FAIL(problem, "the device has only %llu bytes of local memory",
                (unsigned long long)most->local_bytes);
}

static tw_status plan(struct work *work, tw_error *error)
{
    const struct user_kernel *kernel = work->c->kernel;
    struct problem problem;
    if (!kernel_call_make(work->c, &work->call, &problem))
        return refuse(TW_INVALID, &problem, error);
    struct limits most = {0};
    tw_status status = find_limits(work->device->id, &most, error);
    if (status == TW_OK)
        status = user_program_get(work->device, kernel, work->call.options, &work->program, error);
    if (status != TW_OK)
        return status;
    if (!user_program_fits(work->program, work->c, work->call.launches, &problem))
        return refuse(TW_INVALID, &problem, error);
    for (int i = 0; i < kernel->launch_count; i++) {
        tw_launch_info *launch = &work->call.launches[i];
        launch->source = kernel->source;
        launch->build_options = work->program->options;
        choose_group(work, &work->program->entries[i], launch);
        if (launch->dimensions &&
            !within_limits(work, &most, &work->program->entries[i], launch, &problem))
            return refuse(TW_UNSUPPORTED, &problem, error);
    }
    return TW_OK;
}

static void release(void *prepared)
{
    struct work *work = prepared;
    for (int i = 0; work->lists && i < MAX_KERNEL_LAUNCHES * MAX_KERNEL_ARGUMENTS; i++)
        if (work->lists[i])
            clReleaseMemObject(work->lists[i]);
    buffers_release(work->views);
    buffers_release(work->buffers.of);
    kernel_call_free(&work->call);
    free(work->lists);
    free(work);
}

static tw_status prepare(void *state, const struct job *job, struct prepared *prepared,
                         tw_error *error)
{
    struct work *work = zeroed(1, sizeof *work);
    *work = (struct work){state, .c = job->c};
    free(work->device->log);
    work->device->log = NULL;
    const tw_status status = plan(work, error);
    if (status == TW_OK)
        *prepared = (struct prepared){work, .variant = job->c->kernel->launches->entry};
    else
        release(work);
    return status;
}

static cl_mem view_of(struct work *work, int slot, cl_int *code)
{
    const struct allocation *home = work->memory->of[slot];
    const int first = first_user(work->memory, slot);
    const struct placement at = placement_of(work->device, home);
    const cl_buffer_region region = {at.shift + home->origin - at.from,
                                     at.from + at.bytes - home->origin};
    if (!work->views[first])
        work->views[first] = clCreateSubBuffer(work->buffers.of[first], CL_MEM_READ_WRITE,
                                               CL_BUFFER_CREATE_TYPE_REGION, &region, code);
    return work->views[first];
}

static cl_mem list_of(struct work *work, int place, const tw_argument *argument, cl_int *code)
{
    if (!work->lists)
        work->lists = zeroed((size_t)MAX_KERNEL_LAUNCHES * MAX_KERNEL_ARGUMENTS, sizeof(cl_mem));
    if (!work->lists[place])
        work->lists[place] = clCreateBuffer(tw_context_cl(work->device->context),
                                            CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                            argument->bytes, (void *)argument->data, code);
    return work->lists[place];
}

static cl_int set_argument(struct work *work, int number, int index)
{
    const tw_argument *argument = &work->call.launches[number].arguments[index];
    cl_kernel kernel = work->program->entries[number].cl;
    if (argument->kind == TW_ARGUMENT_VALUE || argument->kind == TW_ARGUMENT_LOCAL)
        return clSetKernelArg(kernel, (cl_uint)index, argument->bytes, argument->data);
    cl_int code = CL_SUCCESS;
    cl_mem buffer = argument->kind == TW_ARGUMENT_NULL ? NULL
                    : argument->kind == TW_ARGUMENT_CONSTANTS
                        ? list_of(work, number * MAX_KERNEL_ARGUMENTS + index, argument, &code)
                        : view_of(work, slot_of(argument, work->c->info->input_count), &code);
    return code ? code : clSetKernelArg(kernel, (cl_uint)index, sizeof(cl_mem), &buffer);
}

static void tell(const struct work *work, const tw_launch_info *launch)
{
    const struct backend_options *options = &work->device->options;
    if (options->watch)
        options->watch(options->watch_user, launch);
}

static tw_status enqueue(struct work *work, int number, cl_event *end, tw_error *error)
{
    const tw_launch_info *launch = &work->call.launches[number];
    const struct user_entry *entry = &work->program->entries[number];
    struct problem problem;
    for (int i = 0; i < launch->argument_count; i++) {
        const cl_int code = set_argument(work, number, i);
        if (code == CL_INVALID_ARG_SIZE) {
            problem_set(&problem,
                        "%s:%d: argument %d of %s is %s, which has another size than args gives",
                        work->c->kernel->path, work->c->kernel->launches[number].line, i + 1,
                        launch->kernel, entry->parameters[i].type);
            return refuse(TW_INVALID, &problem, error);
        }
        if (code)
            return opencl_status(code, "setting an argument", error);
    }
    tell(work, launch);
    const cl_int code = clEnqueueNDRangeKernel(tw_context_queue(work->device->context), entry->cl,
                                               (cl_uint)launch->dimensions, NULL, launch->global,
                                               *launch->local ? launch->local : NULL, 0, NULL, end);
    /* NVIDIA names a lower limit for a kernel than it often takes, so the launch is tried first. */
    size_t items = 1;
    for (int i = 0; i < launch->dimensions; i++)
        items *= launch->local[i];
    const bool no_memory =
        code == CL_OUT_OF_HOST_MEMORY || code == CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (code && !no_memory && items > entry->most_group) {
        problem_set(&problem, "the device allows %s work-groups of %zu", launch->kernel,
                    entry->most_group);
        return refuse(TW_UNSUPPORTED, &problem, error);
    }
    return opencl_status(code, "launching the kernel", error);
}

/* The event is the last launch's; there is none if nothing is launched. */
static tw_status enqueue_all(void *prepared, cl_event *end, tw_error *error)
{
    struct work *work = prepared;
    int count = work->c->kernel->launch_count;
    while (count && !work->call.launches[count - 1].dimensions)
        count--;
    tw_status status = TW_OK;
    for (work->launched = 0; status == TW_OK && work->launched < count; work->launched++)
        if (work->call.launches[work->launched].dimensions)
            status = enqueue(work, work->launched, work->launched == count - 1 ? end : NULL, error);
    return status;
}

static tw_status run(void *prepared, const struct job_memory *memory, tw_error *error)
{
    struct work *work = prepared;
    work->memory = memory;
    return buffers_run(work->device, &work->buffers, memory, enqueue_all, work, error);
}

static const tw_launch_info *latest_launch(const void *prepared, int index)
{
    const struct work *work = prepared;
    for (int i = 0; i < work->launched; i++)
        if (work->call.launches[i].dimensions && !index--)
            return &work->call.launches[i];
    return NULL;
}

static tw_status time_run(void *prepared, size_t bytes, struct speed *speed, tw_error *error)
{
    const struct work *work = prepared;
    return opencl_time(work->device, enqueue_all, prepared, bytes, speed, error);
}

static tw_status rehearse(void *prepared, const struct job_memory *memory, tw_error *error)
{
    (void)memory, (void)error;
    const struct work *work = prepared;
    for (int i = 0; i < work->c->kernel->launch_count; i++)
        if (work->call.launches[i].dimensions)
            tell(work, &work->call.launches[i]);
    return TW_OK;
}

const struct backend_table user_kernel_backend = {.name = "opencl",
                                                  .prepare = prepare,
                                                  .run = run,
                                                  .launch = latest_launch,
                                                  .log = opencl_latest_log,
                                                  .time = time_run,
                                                  .time_copy = opencl_time_copy,
                                                  .release = release,
                                                  .rehearse = rehearse,
                                                  .buffer_bytes = buffer_bytes};
