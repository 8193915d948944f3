/* Whole allocations, to the device and back. */
#include "validation/backend/opencl.h"

/* Making a buffer can cost a GPU more than a small case does, so those up to this size are kept. */
enum { KEPT_BYTES = 1 << 20 };

/* A sub-buffer's origin must be a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, as this is anywhere.
 */
enum { ALIGNMENT = 4096 };

size_t buffer_shift(const struct allocation *allocation)
{
    return -allocation->origin % ALIGNMENT;
}

size_t buffer_bytes(const struct allocation *allocation)
{
    const size_t needed = buffer_shift(allocation) + allocation->size;
    return needed > KEPT_BYTES ? needed : KEPT_BYTES;
}

struct placement placement_of(const struct opencl_device *device,
                              const struct allocation *allocation)
{
    const size_t size = allocation->size, origin = allocation->origin;
    if (tw_context_device(device->context)->kind != TW_DEVICE_SIMULATOR)
        return (struct placement){0, size, buffer_shift(allocation), buffer_bytes(allocation)};
    const size_t bytes = size - allocation->guard - origin;
    return (struct placement){origin, bytes + !bytes, 0, bytes + !bytes};
}

static cl_int make_buffer(struct opencl_device *device, struct buffers *buffers,
                          const struct job_memory *memory, int slot)
{
    cl_context context = tw_context_cl(device->context);
    cl_mem *buffer = &buffers->of[slot], *kept = &device->kept[slot];
    const size_t size = placement_of(device, memory->of[slot]).buffer_bytes;
    const int first = first_user(memory, slot);
    cl_int code = CL_SUCCESS;
    if (first == slot && size != KEPT_BYTES) {
        *buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &code);
        return code;
    }
    if (first == slot && !*kept)
        *kept = clCreateBuffer(context, CL_MEM_READ_WRITE, KEPT_BYTES, NULL, &code);
    cl_mem shared = first == slot ? *kept : buffers->of[first];
    code = code ? code : clRetainMemObject(shared);
    *buffer = code ? NULL : shared;
    return code;
}

cl_int buffers_make(struct opencl_device *device, struct buffers *buffers,
                    const struct job_memory *memory)
{
    cl_int code = CL_SUCCESS;
    for (int slot = 0; !code && slot < SLOT_COUNT; slot++)
        if (memory->of[slot] && !buffers->of[slot])
            code = make_buffer(device, buffers, memory, slot);
    return code;
}

static cl_int transfer(const struct opencl_device *device, const struct buffers *buffers,
                       const struct job_memory *memory, bool to_device)
{
    cl_command_queue queue = tw_context_queue(device->context);
    cl_int code = CL_SUCCESS;
    for (int slot = 0; !code && slot < SLOT_COUNT; slot++) {
        const struct allocation *host = memory->of[slot];
        if (!host || first_user(memory, slot) != slot)
            continue;
        cl_mem buffer = buffers->of[slot];
        const struct placement at = placement_of(device, host);
        code = to_device ? clEnqueueWriteBuffer(queue, buffer, false, at.shift, at.bytes,
                                                host->bytes + at.from, 0, NULL, NULL)
                         : clEnqueueReadBuffer(queue, buffer, false, at.shift, at.bytes,
                                               host->bytes + at.from, 0, NULL, NULL);
    }
    return code;
}

tw_status buffers_run(struct opencl_device *device, struct buffers *buffers,
                      const struct job_memory *memory, opencl_work *work, void *user,
                      tw_error *error)
{
    cl_command_queue queue = tw_context_queue(device->context);
    cl_event end = NULL;
    const cl_int made = buffers_make(device, buffers, memory);
    tw_status status = opencl_status(made ? made : transfer(device, buffers, memory, true),
                                     "writing the buffers", error);
    if (status == TW_OK)
        status = work(user, &end, error);
    const cl_int read =
        status == TW_DEVICE_FAILURE ? CL_SUCCESS : transfer(device, buffers, memory, false);
    const cl_int finished = clFinish(queue);
    const cl_int ran = end ? opencl_outcome(end) : CL_SUCCESS;
    if (end)
        clReleaseEvent(end);
    if (status == TW_OK)
        status = opencl_status(ran ? ran : finished, "running the kernels", error);
    return status == TW_OK ? opencl_status(read, "reading the buffers", error) : status;
}

void buffers_release(cl_mem buffers[SLOT_COUNT])
{
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (buffers[slot])
            clReleaseMemObject(buffers[slot]);
}
