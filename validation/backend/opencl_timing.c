/* Rounds of work by the device's timer, each from a cold cache. */
#include "validation/backend/opencl.h"
#include "validation/support/clock.h"

enum { WARM_ROUNDS = 3, LEAST_ROUNDS = 9, CPU_STRETCH = 4096 };

/* It only reads, and so leaves the next round nothing to write back. No word of x is 0. */
static const char evict_source[] =
    "__kernel void evict(__global uint4 *x, uint each) {\n"
    "    uint4 seen = 0;\n"
    "    for (uint i = 0; i < each; i++) seen |= x[get_global_id(0) * each + i];\n"
    "    if (!(seen.x | seen.y | seen.z | seen.w)) *x = seen;\n"
    "}\n";

cl_int opencl_plain_program(const struct opencl_device *device, const char *source,
                            cl_program *program)
{
    cl_int code = CL_SUCCESS;
    *program = clCreateProgramWithSource(tw_context_cl(device->context), 1, &source, NULL, &code);
    return code ? code : clBuildProgram(*program, 1, &device->id, "", NULL, NULL);
}

cl_int opencl_written_buffer(const tw_context *context, size_t bytes, cl_mem *buffer)
{
    const cl_uint pattern = 0x9e3779b9;
    cl_int code = CL_SUCCESS;
    *buffer = clCreateBuffer(tw_context_cl(context), CL_MEM_READ_WRITE, bytes, NULL, &code);
    return code ? code
                : clEnqueueFillBuffer(tw_context_queue(context), *buffer, &pattern, sizeof pattern,
                                      0, bytes, 0, NULL, NULL);
}

void evictor_release(struct evictor *evictor)
{
    if (evictor->kernel)
        clReleaseKernel(evictor->kernel);
    if (evictor->buffer)
        clReleaseMemObject(evictor->buffer);
    *evictor = (struct evictor){0};
}

static cl_int make_evictor(const struct opencl_device *device, size_t bytes,
                           struct evictor *evictor)
{
    const bool cpu = tw_context_device(device->context)->kind == TW_DEVICE_CPU;
    const cl_uint each = cpu ? CPU_STRETCH : 1;
    cl_program program = NULL;
    cl_int code = opencl_plain_program(device, evict_source, &program);
    if (!code)
        evictor->kernel = clCreateKernel(program, "evict", &code);
    if (program)
        clReleaseProgram(program);
    evictor->items = bytes / sizeof(cl_uint4) / each;
    evictor->in_groups_of_one = cpu;
    code = code ? code : opencl_written_buffer(device->context, bytes, &evictor->buffer);
    code = code ? code : clSetKernelArg(evictor->kernel, 0, sizeof(cl_mem), &evictor->buffer);
    code = code ? code : clSetKernelArg(evictor->kernel, 1, sizeof each, &each);
    if (code)
        evictor_release(evictor);
    return code;
}

struct rounds {
    cl_command_queue queue;
    const struct evictor *evictor; /* NULL if the work is too large for the cache */
    opencl_work *work;
    void *user;
};

/* What a round follows: an eviction, or else the round before. */
static tw_status lead_in(const struct rounds *rounds, cl_event before, cl_event *end,
                         tw_error *error)
{
    const struct evictor *evictor = rounds->evictor;
    const size_t one = 1;
    if (evictor)
        return opencl_status(
            clEnqueueNDRangeKernel(rounds->queue, evictor->kernel, 1, NULL, &evictor->items,
                                   evictor->in_groups_of_one ? &one : NULL, 0, NULL, end),
            "emptying the cache", error);
    if (!before)
        return rounds->work(rounds->user, end, error);
    *end = before;
    return opencl_status(clRetainEvent(before), "timing", error);
}

/* From the end of what a round follows to its own, so that what lies between launches counts. */
static tw_status time_rounds(const struct rounds *rounds, int count, double times[],
                             tw_error *error)
{
    cl_event events[2 * MOST_ROUNDS];
    cl_ulong ends[2 * MOST_ROUNDS] = {0};
    tw_status status = TW_OK;
    int made = 0;
    for (; status == TW_OK && made < 2 * count; made += status == TW_OK)
        status = made % 2 ? rounds->work(rounds->user, &events[made], error)
                          : lead_in(rounds, made ? events[made - 1] : NULL, &events[made], error);
    cl_int code = made ? clWaitForEvents((cl_uint)made, events) : CL_SUCCESS;
    for (int i = 0; i < made; i++) {
        if (code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST && opencl_outcome(events[i]))
            code = opencl_outcome(events[i]);
        if (!code)
            code = clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_END, sizeof *ends,
                                           &ends[i], NULL);
        clReleaseEvent(events[i]);
    }
    for (int i = 0; i < 2 * count; i += 2)
        times[i / 2] = (double)(ends[i + 1] - ends[i]) * 1e-9;
    return status == TW_OK ? opencl_status(code, "timing", error) : status;
}

static cl_int choose_evictor(struct opencl_device *device, size_t bytes, struct rounds *rounds)
{
    cl_ulong cache = 0;
    const cl_int code =
        clGetDeviceInfo(device->id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, sizeof cache, &cache, NULL);
    const size_t evicted = eviction_bytes(tw_context_device(device->context), cache);
    if (code || bytes >= evicted)
        return code;
    rounds->evictor = &device->evictor;
    return device->evictor.kernel ? CL_SUCCESS : make_evictor(device, evicted, &device->evictor);
}

tw_status opencl_time(struct opencl_device *device, opencl_work *work, void *user, size_t bytes,
                      struct speed *speed, tw_error *error)
{
    struct rounds rounds = {tw_context_queue(device->context), NULL, work, user};
    double times[MOST_ROUNDS], warm_up = 0;
    tw_status status =
        opencl_status(choose_evictor(device, bytes, &rounds), "emptying the cache", error);
    for (const double warm = now() + WARM_SECONDS; status == TW_OK && (!warm_up || now() < warm);) {
        const double started = now();
        status = time_rounds(&rounds, WARM_ROUNDS, times, error);
        warm_up = now() - started;
    }
    const int count =
        (int)fmax(LEAST_ROUNDS, fmin(ENOUGH_SECONDS * WARM_ROUNDS / warm_up, MOST_ROUNDS));
    if (status == TW_OK && (status = time_rounds(&rounds, count, times, error)) == TW_OK)
        *speed = speed_of(times, count);
    return status;
}
