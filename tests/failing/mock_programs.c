/* The mock's programs and kernels, and what its queues do. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "kernels/common/walk.h"
#include "tests/failing/mock_objects.h"

_Thread_local uint64_t mock_trace;
atomic_long mock_source_builds;

/* As on NVIDIA, a program for Hopper builds only from a binary whose target has an "a". */
#define BINARY(target) ".target sm_" target " %016" PRIx64 " %zu end"
enum { BINARY_BYTES = 64, MOST_ARGUMENTS = 48, FROM_SOURCE = 1, FOR_HOPPER = 2, BUILT = 4 };

struct arguments {
    int count;
    bool given[MOST_ARGUMENTS];
    uint64_t values[MOST_ARGUMENTS];
    const void *buffers[MOST_ARGUMENTS];
    union {
        struct walk walk;
        cl_long bytes;
    } extent;
    bool walks;
};

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **sources,
                                     const size_t *lengths, cl_int *code)
{
    (void)count, (void)lengths;
    TURN_TO_MAKE(code);
    struct object *program = object_make(PROGRAM, object_of(context, CONTEXT), 0);
    program->hash = mixed(0, *sources, strlen(*sources));
    program->flags = FROM_SOURCE;
    program->copies = strstr(*sources, "kernels/copy.cl") || strstr(*sources, "my_copy");
    return (cl_program)program;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *code)
{
    (void)count, (void)devices, (void)statuses;
    TURN_TO_MAKE(code);
    struct object *program = object_make(PROGRAM, object_of(context, CONTEXT), 0);
    const char *text = (const char *)*binaries;
    int end = 0;
    mock_insist(memchr(text, 0, *sizes), "a binary that is cut short");
    if (sscanf(text, ".target sm_90%*[a ]%" SCNx64 " %zu end%n", &program->hash, &program->copies,
               &end) < 2)
        end = 0;
    mock_insist(end, "a damaged binary");
    program->flags = strstr(text, "sm_90a") ? FOR_HOPPER : 0;
    return (cl_program)program;
}

cl_int clBuildProgram(cl_program handle, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *user)
{
    (void)count, (void)devices, (void)notify, (void)user;
    TURN();
    struct object *program = object_of(handle, PROGRAM);
    if (program->flags & FROM_SOURCE) {
        program->hash = mixed(program->hash, options, strlen(options));
        program->copies *= strstr(options, "-DT=u32") ? 4 : 1;
        atomic_fetch_add_explicit(&mock_source_builds, 1, memory_order_relaxed);
    }
    if (strstr(options, "-DBROKEN") ||
        (strstr(options, " -DHOPPER=") && !(program->flags & FOR_HOPPER)))
        return CL_BUILD_PROGRAM_FAILURE;
    program->flags |= BUILT;
    return CL_SUCCESS;
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t room, void *value, size_t *size)
{
    (void)device, (void)name;
    TURN();
    object_of(program, PROGRAM);
    return answer_text((struct query){room, value, size}, "the mock's log");
}

cl_int clGetProgramInfo(cl_program handle, cl_program_info name, size_t room, void *value,
                        size_t *size)
{
    TURN();
    const struct query query = {room, value, size};
    const struct object *program = object_of(handle, PROGRAM);
    char binary[BINARY_BYTES];
    snprintf(binary, sizeof binary, program->flags & FOR_HOPPER ? BINARY("90a") : BINARY("90"),
             program->hash, program->copies);
    if (name == CL_PROGRAM_BINARIES)
        return answer_text((struct query){BINARY_BYTES, *(char **)value, NULL}, binary);
    return name == CL_PROGRAM_DEVICES        ? ANSWER(const void *, program->device)
           : name == CL_PROGRAM_BINARY_SIZES ? ANSWER(size_t, strlen(binary) + 1)
                                             : answer_text(query, "my_copy");
}

cl_kernel clCreateKernel(cl_program handle, const char *name, cl_int *code)
{
    TURN_TO_MAKE(code);
    struct object *program = object_of(handle, PROGRAM);
    mock_insist(program->flags & BUILT, "a program that is not built");
    if (!strcmp(name, "absent")) {
        *code = CL_INVALID_KERNEL_NAME;
        return NULL;
    }
    struct object *kernel = object_make(KERNEL, program, sizeof(struct arguments));
    kernel->hash = mixed(program->hash, name, strlen(name));
    kernel->copies = program->copies;
    return (cl_kernel)kernel;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t room, void *value,
                                size_t *size)
{
    (void)device;
    TURN();
    const struct query query = {room, value, size};
    const size_t most = object_of(kernel, KERNEL)->device->kernel_group;
    return name == CL_KERNEL_WORK_GROUP_SIZE  ? ANSWER(size_t, most)
           : name == CL_KERNEL_LOCAL_MEM_SIZE ? ANSWER(cl_ulong, 0)
                                              : ANSWER(size_t, 0, 0, 0);
}

/* These two describe my_copy. */
cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t room, void *value,
                       size_t *size)
{
    (void)kernel, (void)name;
    TURN();
    const struct query query = {room, value, size};
    return ANSWER(cl_uint, 3);
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t room,
                          void *value, size_t *size)
{
    (void)kernel;
    TURN();
    const struct query query = {room, value, size};
    if (name == CL_KERNEL_ARG_ADDRESS_QUALIFIER)
        return ANSWER(cl_uint,
                      index < 2 ? CL_KERNEL_ARG_ADDRESS_GLOBAL : CL_KERNEL_ARG_ADDRESS_PRIVATE);
    if (name == CL_KERNEL_ARG_TYPE_QUALIFIER)
        return ANSWER(cl_bitfield, index ? 0 : CL_KERNEL_ARG_TYPE_CONST);
    return answer_text(query, name == CL_KERNEL_ARG_NAME ? "it" : index < 2 ? "uchar*" : "long");
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    TURN();
    struct arguments *arguments = object_of(kernel, KERNEL)->data;
    const void *pointer = NULL;
    mock_insist(index < MOST_ARGUMENTS, "too many arguments");
    if (value && size == sizeof pointer)
        memcpy(&pointer, value, size);
    const struct object *buffer = is_object(pointer) ? object_of(pointer, BUFFER) : NULL;
    arguments->buffers[index] = buffer;
    arguments->values[index] =
        buffer ? buffer->hash + buffer->size : mixed(size, value, value ? size : 0);
    arguments->given[index] = true;
    arguments->count = (int)index < arguments->count ? arguments->count : (int)index + 1;
    if (!index)
        arguments->walks = !buffer;
    if (!buffer && value && index == (arguments->walks ? 0 : 2) && size <= sizeof arguments->extent)
        memcpy(&arguments->extent, value, size);
    return CL_SUCCESS;
}

/* All that is enqueued is done at once. A failure spreads to whatever follows, up to a wait. */
static cl_int complete(cl_command_queue handle, cl_uint count, const cl_event *waits,
                       cl_event *event)
{
    static _Thread_local uint64_t clock;
    struct object *queue = object_of(handle, QUEUE);
    cl_int state = queue->state;
    for (cl_uint i = 0; i < count; i++)
        state = object_of(waits[i], EVENT)->state ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
                                                  : state;
    if (event) {
        struct object *made = object_make(EVENT, queue, 0);
        made->state = state;
        made->hash = clock += 1000;
        *event = (cl_event)made;
    }
    return state;
}

static cl_int wait_for(struct object *queue)
{
    const cl_int state = queue->state;
    if (state)
        queue->state = CL_SUCCESS;
    return state;
}

static char *span_of(const void *handle, size_t offset, size_t size)
{
    const struct object *buffer = object_of(handle, BUFFER);
    mock_insist(offset + size <= buffer->size, "a range outside its buffer");
    return bytes_of(buffer) + offset;
}

/* Ours must be of one dense row. */
static void copy(const struct object *kernel)
{
    const struct arguments *arguments = kernel->data;
    const struct walk *walk = arguments->walks ? &arguments->extent.walk : NULL;
    const size_t size = walk ? walk->length * kernel->copies : (size_t)arguments->extent.bytes;
    const void *const *buffers = arguments->buffers + arguments->walks;
    if (!walk || (walk->rank == 1 && walk->rows == 1 && walk->operand[0].stride[0] == 1))
        memmove(span_of(buffers[1], walk ? walk->operand[1].offset * kernel->copies : 0, size),
                span_of(buffers[0], walk ? walk->operand[0].offset * kernel->copies : 0, size),
                size);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint count, const cl_event *waits, cl_event *event)
{
    (void)offset;
    TURN();
    const struct object *kernel = object_of(handle, KERNEL);
    const struct arguments *arguments = kernel->data;
    for (int i = 0; i < arguments->count; i++) {
        mock_insist(arguments->given[i], "a kernel that lacks an argument");
        if (arguments->buffers[i])
            object_of(arguments->buffers[i], BUFFER);
    }
    if (fails_now(OPENCL, MOCK_EXECUTION))
        object_of(queue, QUEUE)->state = turns->doom.code;
    if (complete(queue, count, waits, event))
        return CL_SUCCESS;
    mock_trace = mixed(mock_trace + kernel->hash + count, arguments->values,
                       (size_t)arguments->count * sizeof *arguments->values);
    mock_trace = mixed(mock_trace, global, dimensions * sizeof *global);
    mock_trace = mixed(mock_trace, local, local ? dimensions * sizeof *local : 0);
    if (kernel->copies)
        copy(kernel);
    return CL_SUCCESS;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event *waits,
                                   cl_event *event)
{
    TURN();
    complete(queue, count, waits, event);
    return CL_SUCCESS;
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void *host, cl_uint count, const cl_event *waits,
                            cl_event *event)
{
    (void)blocking;
    TURN();
    if (!complete(queue, count, waits, event))
        memcpy(span_of(buffer, offset, size), host, size);
    return CL_SUCCESS;
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void *host, cl_uint count, const cl_event *waits,
                           cl_event *event)
{
    const cl_int state = blocking ? wait_for(object_of(queue, QUEUE)) : CL_SUCCESS;
    TURN();
    if (!state && !complete(queue, count, waits, event))
        memcpy(host, span_of(buffer, offset, size), size);
    return state;
}

/* These two serve only to be timed. */
cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t size, cl_uint count, const cl_event *waits,
                           cl_event *event)
{
    TURN();
    span_of(from, from_offset, size);
    span_of(to, to_offset, size);
    complete(queue, count, waits, event);
    return CL_SUCCESS;
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint count,
                           const cl_event *waits, cl_event *event)
{
    (void)pattern, (void)pattern_size;
    TURN();
    span_of(buffer, offset, size);
    complete(queue, count, waits, event);
    return CL_SUCCESS;
}

cl_int clFinish(cl_command_queue queue)
{
    const cl_int state = wait_for(object_of(queue, QUEUE));
    TURN();
    return state;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    TURN();
    cl_int state = CL_SUCCESS;
    for (cl_uint i = 0; i < count; i++)
        if (object_of(events[i], EVENT)->state)
            state = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return state;
}
