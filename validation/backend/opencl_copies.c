/* The plain copies that an operator's speed is measured against. */
#include <stdlib.h>

#include "validation/backend/opencl.h"
#include "validation/support/memory.h"

/* These share nothing with the library's kernels. `n` counts 16-byte vectors. */
static const char copy_source[] =
    "#define COPY(name) __kernel void name(__global const uint4 *x, __global uint4 *y, ulong n)\n"
    "COPY(one_each) { ulong i = get_global_id(0); if (i < n) y[i] = x[i]; }\n"
    "COPY(two_each) {\n"
    "    ulong i = get_global_id(0) * 2 - get_local_id(0), j = i + get_local_size(0);\n"
    "    if (j < n) { uint4 a = x[i], b = x[j]; y[i] = a; y[j] = b; }\n"
    "    else if (i < n) y[i] = x[i];\n"
    "}\n"
    "COPY(stretches) {\n"
    "    ulong i = get_global_id(0) * 4096, end = min(i + 4096, n);\n"
    "    for (; i + 4 <= end; i += 4)\n"
    "        *(__global uint16 *)(y + i) = *(__global const uint16 *)(x + i);\n"
    "    for (; i < end; i++) y[i] = x[i];\n"
    "}\n";

static const struct way {
    const char *kernel; /* NULL for the driver's own copy */
    size_t vectors_each, group;
} ways[] = {{NULL, 0, 0}, {"one_each", 1, 256}, {"two_each", 2, 256}, {"stretches", 4096, 1}};

struct copier {
    cl_program program;
    cl_kernel kernels[COUNT(ways)];
};

struct copy {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem from, to;
    size_t bytes, global, local;
};

static tw_status copy_once(void *user, cl_event *end, tw_error *error)
{
    const struct copy *copy = user;
    return opencl_status(copy->kernel
                             ? clEnqueueNDRangeKernel(copy->queue, copy->kernel, 1, NULL,
                                                      &copy->global, &copy->local, 0, NULL, end)
                             : clEnqueueCopyBuffer(copy->queue, copy->from, copy->to, 0, 0,
                                                   copy->bytes, 0, NULL, end),
                         "copying", error);
}

static cl_int build_copier(struct opencl_device *device)
{
    struct copier *copier = zeroed(1, sizeof *copier);
    cl_int code = opencl_plain_program(device, copy_source, &copier->program);
    for (int i = 0; !code && i < COUNT(ways); i++)
        if (ways[i].kernel)
            copier->kernels[i] = clCreateKernel(copier->program, ways[i].kernel, &code);
    if (code)
        copier_free(copier);
    else
        device->copier = copier;
    return code;
}

static cl_int aim(struct copy *copy, const struct way *way, cl_kernel kernel, size_t most_group)
{
    const cl_ulong vectors = copy->bytes / sizeof(cl_uint4);
    copy->kernel = kernel;
    if (!kernel)
        return CL_SUCCESS;
    copy->local = way->group < most_group ? way->group : most_group;
    copy->global = (vectors / (way->vectors_each * copy->local) + 1) * copy->local;
    cl_int code = clSetKernelArg(kernel, 0, sizeof(cl_mem), &copy->from);
    code = code ? code : clSetKernelArg(kernel, 1, sizeof(cl_mem), &copy->to);
    return code ? code : clSetKernelArg(kernel, 2, sizeof vectors, &vectors);
}

static cl_int make_buffers(const tw_context *context, struct copy *copy)
{
    const cl_int code = opencl_written_buffer(context, copy->bytes, &copy->from);
    return code ? code : opencl_written_buffer(context, copy->bytes, &copy->to);
}

tw_status opencl_time_copy(void *state, size_t bytes, double *seconds, tw_error *error)
{
    struct opencl_device *device = state;
    const tw_context *context = device->context;
    const size_t vector = sizeof(cl_uint4), most_group = tw_context_device(context)->max_group_size;
    struct copy copy = {tw_context_queue(context), .bytes = (bytes / 2 / vector + 1) * vector};
    cl_int code = make_buffers(context, &copy);
    if (!code && !device->copier)
        code = build_copier(device);
    tw_status status = opencl_status(code, "preparing a copy", error);
    *seconds = INFINITY;
    for (int i = 0; device->copier && status == TW_OK && i < COUNT(ways); i++) {
        struct speed taken = {.seconds = INFINITY};
        status = opencl_status(aim(&copy, &ways[i], device->copier->kernels[i], most_group),
                               "preparing a copy", error);
        if (status == TW_OK)
            status = opencl_time(device, copy_once, &copy, bytes, &taken, error);
        *seconds = fmin(*seconds, taken.seconds);
    }
    if (copy.from)
        clReleaseMemObject(copy.from);
    if (copy.to)
        clReleaseMemObject(copy.to);
    return status;
}

void copier_free(struct copier *copier)
{
    for (int i = 0; copier && i < COUNT(ways); i++)
        if (copier->kernels[i])
            clReleaseKernel(copier->kernels[i]);
    if (copier && copier->program)
        clReleaseProgram(copier->program);
    free(copier);
}
