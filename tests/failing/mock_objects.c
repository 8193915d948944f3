/* The mock's contexts, queues, buffers and events, and the life of every object. */
#include "tests/failing/mock_objects.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

atomic_long mock_buffers_made;

/* A place is used again as late as can be, so that a released object stays known as one. */
static struct object pool[1 << 17];
enum { POOL = sizeof pool / sizeof *pool };

/* Threads must not be put in order here, or ThreadSanitizer would miss the library's races. */
#define ADD(counter, change) atomic_fetch_add_explicit(counter, change, memory_order_relaxed)

void mock_insist(bool condition, const char *otherwise)
{
    if (condition)
        return;
    fprintf(stderr, "the mock driver was given %s\n", otherwise);
    abort();
}

/* A driver's own memory is not the caller's. */
static void *replace_data(void *old, size_t bytes)
{
    const bool watched = watching;
    watching = false;
    free(old);
    void *data = bytes ? calloc(bytes, 1) : NULL;
    watching = watched;
    return data;
}

struct object *object_make(enum kind kind, struct object *parent, size_t bytes)
{
    static atomic_uint made;
    struct object *object = NULL;
    do
        object = &pool[ADD(&made, 1) % POOL];
    while (ADD(&object->references, 0));
    *object = (struct object){1,
                              kind,
                              parent,
                              parent ? parent->device : NULL,
                              .size = bytes,
                              .data = replace_data(NULL, bytes)};
    if (parent)
        ADD(&parent->references, 1);
    ADD(&turns->objects, 1);
    return object;
}

bool is_object(const void *pointer)
{
    return (uintptr_t)pointer - (uintptr_t)pool < sizeof pool;
}

struct object *object_of(const void *handle, enum kind kind)
{
    struct object *object = (struct object *)handle;
    mock_insist(is_object(object) && object->kind == kind, "what is no such object");
    mock_insist(ADD(&object->references, 0) > 0, "an object that was released");
    return object;
}

struct object *context_of(struct object *object)
{
    return object->parent ? context_of(object->parent) : object;
}

char *bytes_of(const struct object *buffer)
{
    return buffer->data ? buffer->data : bytes_of(buffer->parent) + buffer->origin;
}

static void drop(struct object *object)
{
    if (!object || ADD(&object->references, -1) > 1)
        return;
    replace_data(object->data, 0);
    ADD(&turns->objects, -1);
    drop(object->parent);
}

/* A caller can do nothing about a release that fails, so it counts all the same. */
#define RELEASE(function, type, kind)  \
    cl_int function(type handle)       \
    {                                  \
        drop(object_of(handle, kind)); \
        TURN();                        \
        return CL_SUCCESS;             \
    }
#define RETAIN(function, type, kind)                  \
    cl_int function(type handle)                      \
    {                                                 \
        TURN();                                       \
        ADD(&object_of(handle, kind)->references, 1); \
        return CL_SUCCESS;                            \
    }

RELEASE(clReleaseContext, cl_context, CONTEXT)
RELEASE(clReleaseCommandQueue, cl_command_queue, QUEUE)
RELEASE(clReleaseMemObject, cl_mem, BUFFER)
RELEASE(clReleaseProgram, cl_program, PROGRAM)
RELEASE(clReleaseKernel, cl_kernel, KERNEL)
RELEASE(clReleaseEvent, cl_event, EVENT)
RETAIN(clRetainContext, cl_context, CONTEXT)
RETAIN(clRetainCommandQueue, cl_command_queue, QUEUE)
RETAIN(clRetainMemObject, cl_mem, BUFFER)
RETAIN(clRetainEvent, cl_event, EVENT)

uint64_t mixed(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done,
               count - done < sizeof word ? count - done : sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    }
    return hash;
}

cl_int answer(struct query query, const void *bytes, size_t count)
{
    if (query.value && query.room < count)
        return CL_INVALID_VALUE;
    if (query.value)
        memcpy(query.value, bytes, count);
    if (query.size)
        *query.size = count;
    return CL_SUCCESS;
}

cl_int answer_text(struct query query, const char *text)
{
    return answer(query, text, strlen(text) + 1);
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *devices,
                           void (*notify)(const char *, const void *, size_t, void *), void *user,
                           cl_int *code)
{
    (void)properties, (void)count, (void)notify, (void)user;
    TURN_TO_MAKE(code);
    struct object *context = object_make(CONTEXT, NULL, 0);
    context->device = (const struct mock_device *)*devices;
    return (cl_context)context;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *code)
{
    (void)device;
    TURN_TO_MAKE(code);
    struct object *queue = object_make(QUEUE, object_of(context, CONTEXT), 0);
    queue->flags = properties;
    return (cl_command_queue)queue;
}

cl_int clGetCommandQueueInfo(cl_command_queue handle, cl_command_queue_info name, size_t room,
                             void *value, size_t *size)
{
    TURN();
    const struct query query = {room, value, size};
    const struct object *queue = object_of(handle, QUEUE);
    return name == CL_QUEUE_CONTEXT  ? ANSWER(const void *, queue->parent)
           : name == CL_QUEUE_DEVICE ? ANSWER(const void *, queue->device)
                                     : ANSWER(cl_bitfield, queue->flags);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *code)
{
    TURN_TO_MAKE(code);
    mock_insist(size, "an empty buffer to make");
    struct object *buffer = object_make(BUFFER, object_of(context, CONTEXT), size);
    buffer->flags = flags;
    if (host) {
        memcpy(buffer->data, host, size);
        buffer->hash = mixed(0, host, size);
    }
    ADD(&mock_buffers_made, 1);
    return (cl_mem)buffer;
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                         const void *info, cl_int *code)
{
    (void)type;
    TURN_TO_MAKE(code);
    const cl_buffer_region *region = info;
    struct object *buffer = object_make(BUFFER, object_of(parent, BUFFER), 0);
    buffer->flags = flags;
    buffer->origin = region->origin;
    buffer->size = region->size;
    return (cl_mem)buffer;
}

cl_int clGetMemObjectInfo(cl_mem handle, cl_mem_info name, size_t room, void *value, size_t *size)
{
    TURN();
    const struct query query = {room, value, size};
    struct object *buffer = object_of(handle, BUFFER);
    return name == CL_MEM_CONTEXT  ? ANSWER(void *, context_of(buffer))
           : name == CL_MEM_FLAGS  ? ANSWER(cl_bitfield, buffer->flags)
           : name == CL_MEM_SIZE   ? ANSWER(size_t, buffer->size)
           : name == CL_MEM_OFFSET ? ANSWER(size_t, buffer->origin)
                                   : ANSWER(void *, buffer->data ? NULL : buffer->parent);
}

cl_int clGetEventInfo(cl_event handle, cl_event_info name, size_t room, void *value, size_t *size)
{
    TURN();
    const struct query query = {room, value, size};
    struct object *event = object_of(handle, EVENT);
    return name == CL_EVENT_CONTEXT ? ANSWER(void *, context_of(event))
                                    : ANSWER(cl_int, event->state);
}

cl_int clGetEventProfilingInfo(cl_event handle, cl_profiling_info name, size_t room, void *value,
                               size_t *size)
{
    (void)name;
    TURN();
    const struct query query = {room, value, size};
    return ANSWER(cl_ulong, object_of(handle, EVENT)->hash);
}
