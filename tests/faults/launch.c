/* The preloaded module's launches. Each of our kernels takes a walk, and then a buffer for each of
 * the walk's operands. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/common/walk.h"
#include "tests/faults/shim.h"

enum { MAX_NAME = 64, TAIL_OF = 8, MAX_DIMENSIONS = 3 };

struct arguments {
    struct arguments *next;
    cl_kernel kernel;
    struct walk walk;
    int operand_count; /* 0 if the kernel takes no walk */
    cl_mem buffers[WALK_OPERANDS];
};

/* A copy on the host of an operand's buffer. */
struct operand {
    const struct walk_operand *layout;
    cl_mem buffer;
    unsigned char *bytes;
    size_t size, item;
};

struct launch {
    struct call call;
    cl_command_queue queue;
    const struct arguments *arguments;
    struct operand input;
};

static struct arguments *known;
static pthread_mutex_t known_lock = PTHREAD_MUTEX_INITIALIZER;

/* Entries are never freed: a new kernel takes over that of an old one at its address. */
static struct arguments *arguments_of(cl_kernel kernel)
{
    pthread_mutex_lock(&known_lock);
    struct arguments *found = known;
    while (found && found->kernel != kernel)
        found = found->next;
    if (!found) {
        found = malloc(sizeof *found);
        *found = (struct arguments){.next = known, .kernel = kernel};
        known = found;
    }
    pthread_mutex_unlock(&known_lock);
    return found;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    struct arguments *arguments = arguments_of(kernel);
    const size_t head = offsetof(struct walk, operand);
    if (index == 0) {
        const bool is_walk = value && size > head && size <= sizeof arguments->walk;
        arguments->operand_count = is_walk ? (int)((size - head) / sizeof(struct walk_operand)) : 0;
        if (is_walk)
            memcpy(&arguments->walk, value, size);
    } else if (index <= WALK_OPERANDS && value && size == sizeof(cl_mem)) {
        memcpy(&arguments->buffers[index - 1], value, size);
    }
    return REAL(clSetKernelArg)(kernel, index, size, value);
}

static size_t item_bytes(cl_kernel kernel, cl_uint index)
{
    static const char *const types[] = {"char", "short", "int", "long"};
    char name[MAX_NAME] = "";
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof name, name, NULL);
    for (size_t log2 = 0; log2 < sizeof types / sizeof *types; log2++)
        if (strstr(name, types[log2]))
            return (size_t)1 << log2;
    if (!strstr(name, "float"))
        give_up("unknown type of argument", name);
    return sizeof(float);
}

static bool is_input(cl_kernel kernel, cl_uint index)
{
    cl_kernel_arg_type_qualifier qualifier = 0;
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifier, &qualifier,
                       NULL);
    return qualifier & CL_KERNEL_ARG_TYPE_CONST;
}

static struct operand fetch(const struct launch *launch, int number)
{
    const struct arguments *arguments = launch->arguments;
    struct operand operand = {&arguments->walk.operand[number], arguments->buffers[number],
                              .item = item_bytes(arguments->kernel, 1 + number)};
    clGetMemObjectInfo(operand.buffer, CL_MEM_SIZE, sizeof operand.size, &operand.size, NULL);
    operand.bytes = calloc(operand.size + 1, 1);
    REAL(clFinish)(launch->queue);
    clEnqueueReadBuffer(launch->queue, operand.buffer, CL_TRUE, 0, operand.size, operand.bytes, 0,
                        NULL, NULL);
    return operand;
}

/* Elements count along the rows, from the launch's first. Gives NULL outside the buffer. */
static unsigned char *find(const struct walk *walk, const struct operand *operand, int64_t element,
                           int64_t beyond)
{
    int64_t place = operand->layout->offset + beyond;
    element += walk->first_row * walk->length;
    for (int axis = 0; axis < walk->rank && element; axis++) {
        place += element % walk->shape[axis] * operand->layout->stride[axis];
        element /= walk->shape[axis];
    }
    const bool inside = place >= 0 && (size_t)place < operand->size / operand->item;
    return inside ? operand->bytes + (size_t)place * operand->item : NULL;
}

static bool load(struct call *call, int64_t element)
{
    struct launch *launch = (struct launch *)call;
    const struct walk *walk = &launch->arguments->walk;
    if (element >= walk->rows * walk->length)
        return false;
    if (!launch->input.bytes)
        launch->input = fetch(launch, 0);
    const unsigned char *at = find(walk, &launch->input, element, 0);
    uint64_t bits = 0;
    float real = 0;
    if (at)
        memcpy(&bits, at, launch->input.item);
    memcpy(&real, &bits, sizeof real);
    call->numbers[VALUE] = (double)bits;
    call->numbers[F32] = real;
    call->has[VALUE] = at;
    call->has[F32] = at && launch->input.item == sizeof real;
    return true;
}

static bool is_wrong(struct launch *launch, const struct strikes *strikes, bool poisoned,
                     int64_t element)
{
    const struct walk *walk = &launch->arguments->walk;
    const struct rule *rule = strikes->by[WRONG_BIT];
    const int64_t column = element % walk->length;
    const bool is_last = element / walk->length == walk->rows - 1 && column == walk->end - 1;
    if (column < walk->begin || column >= walk->end)
        return false;
    if (strikes->by[WRONG_TAIL] && column >= walk->length - walk->length % TAIL_OF)
        return true;
    if (rule && asks_for_values(rule))
        return (load(&launch->call, element) && value_meets(rule, &launch->call)) ||
               (poisoned && is_last);
    return (rule || poisoned) && is_last;
}

/* The host is taken to be little-endian. */
static void flip(const struct operand *operand, unsigned char *element)
{
    if (element)
        element[operand->item - 1] ^= 0x40;
}

static void spoil(struct launch *launch, const struct strikes *strikes, bool poisoned)
{
    const struct walk *walk = &launch->arguments->walk;
    int number = 0;
    while (is_input(launch->arguments->kernel, 1 + number))
        number++;
    const struct operand output = fetch(launch, number);
    const int64_t count = walk->rows * walk->length;
    for (int64_t i = 0; i < count; i++)
        if (is_wrong(launch, strikes, poisoned, i))
            flip(&output, find(walk, &output, i, 0));
    /* A fold's results do not move along the row: its `end` counts them. */
    if (strikes->by[OVERRUN] && count)
        flip(&output, find(walk, &output, count - 1, output.layout->stride[0] ? 1 : walk->end));
    clEnqueueWriteBuffer(launch->queue, output.buffer, CL_TRUE, 0, output.size, output.bytes, 0,
                         NULL, NULL);
    free(output.bytes);
}

static struct strikes strike_launch(struct launch *launch)
{
    struct call *call = &launch->call;
    cl_kernel kernel = launch->arguments->kernel;
    cl_program program = NULL;
    cl_device_id device = NULL;
    char name[MAX_NAME] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    clGetCommandQueueInfo(launch->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    char *options = options_of(program, device), *source = source_of(program);
    *call = (struct call){.texts = {[OPTIONS] = options, [SOURCE] = source, [KERNEL] = name}};
    if (launch->arguments->operand_count) {
        const struct walk *walk = &launch->arguments->walk;
        call->numbers[LENGTH] = (double)walk->length;
        call->numbers[ROWS] = (double)walk->rows;
        call->numbers[RANK] = (double)walk->rank;
        call->has[LENGTH] = call->has[ROWS] = call->has[RANK] = true;
        call->load = load;
    }
    const struct strikes strikes = strike(call);
    memset(call->texts, 0, sizeof call->texts);
    free(options);
    free(source);
    return strikes;
}

/* The events of slow launches. A new event may have the address of one that is gone. */
static cl_event slow_events[4096];

static cl_event *find_slow(cl_event event)
{
    for (size_t i = 0; i < sizeof slow_events / sizeof(cl_event); i++)
        if (slow_events[i] == event)
            return &slow_events[i];
    return NULL;
}

static void mark_slow(cl_event event, bool slow)
{
    pthread_mutex_lock(&known_lock);
    cl_event *place = find_slow(event);
    place = place || !slow ? place : find_slow(NULL);
    if (place)
        *place = slow ? event : NULL;
    pthread_mutex_unlock(&known_lock);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void *value,
                               size_t *given)
{
    const cl_int code = REAL(clGetEventProfilingInfo)(event, name, size, value, given);
    if (!code && name == CL_PROFILING_COMMAND_END && find_slow(event))
        *(cl_ulong *)value += 1000000000000;
    return code;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    struct launch launch = {.queue = queue, .arguments = arguments_of(kernel)};
    const bool poisoned = device_is_poisoned();
    const struct strikes strikes = strike_launch(&launch);
    size_t items[MAX_DIMENSIONS] = {0};
    memcpy(items, global, work_dim * sizeof *items);
    if (strikes.by[LOST_GROUP])
        items[0] -= local ? local[0] : 1;
    cl_int code = error_of(&strikes);
    if (!code && !items[0])
        code = clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    else if (!code)
        code = REAL(clEnqueueNDRangeKernel)(queue, kernel, work_dim, offset, items, local, waits,
                                            wait_list, event);
    if (!code && launch.arguments->operand_count &&
        (poisoned || strikes.by[WRONG_BIT] || strikes.by[WRONG_TAIL] || strikes.by[OVERRUN]))
        spoil(&launch, &strikes, poisoned);
    if (!code && event)
        mark_slow(*event, strikes.by[SLOW]);
    free(launch.input.bytes);
    return code;
}
