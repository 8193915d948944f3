#include "tests/library/support.h"

#include <linux/capability.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

tw_error error;
char logged[1 << 14];

void check_failure(tw_status got, tw_status wanted, const char *words, const char *file, int line)
{
    ck_assert_msg(got == wanted && error.status == wanted && strstr(error.message, words),
                  "%s:%d: wanted %s with \"%s\"; got %s with \"%s\"", file, line,
                  tw_status_name(wanted), words, tw_status_name(got), error.message);
    error = (tw_error){0};
}

void check_same(const void *got, const void *wanted, size_t bytes, const char *file, int line)
{
    const uint8_t *ours = got, *theirs = wanted;
    for (size_t i = 0; i < bytes; i++)
        if (ours[i] != theirs[i])
            ck_abort_msg("%s:%d: byte %zu is %d, not %d", file, line, i, ours[i], theirs[i]);
}

/* Keeps an object reachable, so that a leak checker reports only what the library loses. */
static void *keep(void *object)
{
    static void *volatile kept[256];
    static int count;
    ck_assert_int_lt(count, COUNT(kept));
    return kept[count++] = object;
}

tw_desc laid_out(tw_desc desc, const int64_t strides[], int64_t offset)
{
    memcpy(desc.strides, strides, (size_t)desc.rank * sizeof *strides);
    desc.offset = offset;
    return desc;
}

tw_context *test_context(void)
{
    static tw_context *context;
    const tw_context_options options = {sizeof options, .no_cache = true, .no_fallback = true};
    if (!context)
        assert_ok(tw_context_open(NULL, &options, &context, &error));
    return context;
}

cl_device_id test_device(void)
{
    cl_device_id device = NULL;
    assert_cl(clGetCommandQueueInfo(tw_context_queue(test_context()), CL_QUEUE_DEVICE,
                                    sizeof(cl_device_id), &device, NULL));
    return device;
}

tw_plan *plan_for(const tw_op *op, const char *variant, const tw_desc *x, tw_desc *y)
{
    const tw_plan_options options = {sizeof options, .variant = variant};
    tw_plan *plan = NULL;
    assert_ok(tw_configure_with(test_context(), op, &x, 1, &y, 1, &options, &plan, &error));
    return keep(plan);
}

tw_plan *copy_plan(tw_desc x, tw_desc y)
{
    const tw_op op = tw_op_default(TW_COPY);
    return plan_for(&op, NULL, &x, &y);
}

int launch_count(const tw_plan *plan)
{
    int count = 0;
    while (tw_plan_launch(plan, count))
        count++;
    return count;
}

tw_status run_with(tw_plan *plan, cl_mem x, cl_mem y, tw_run_args args)
{
    /* The NULL is for an operator whose second input is omitted. */
    const cl_mem inputs[] = {x, NULL};
    args.size = sizeof args;
    args.inputs = inputs;
    args.outputs = &y;
    const tw_status status = tw_run(plan, &args, &error);
    assert_cl(clFinish(tw_context_queue(test_context())));
    return status;
}

tw_status run(tw_plan *plan, cl_mem x, cl_mem y)
{
    return run_with(plan, x, y, (tw_run_args){0});
}

cl_mem buffer_with(cl_mem_flags flags, const void *bytes, size_t count)
{
    cl_int code = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(tw_context_cl(test_context()), flags | CL_MEM_COPY_HOST_PTR,
                                   count, (void *)bytes, &code);
    assert_cl(code);
    return keep(buffer);
}

cl_mem buffer_of(const void *bytes, size_t count)
{
    return buffer_with(CL_MEM_READ_WRITE, bytes, count);
}

static cl_mem stepping_buffer(uint8_t first, uint8_t step, size_t count)
{
    uint8_t *bytes = malloc(count);
    ck_assert_ptr_nonnull(bytes);
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(first + i * step);
    cl_mem buffer = buffer_of(bytes, count);
    free(bytes);
    return buffer;
}

cl_mem filled_buffer(uint8_t byte, size_t count)
{
    return stepping_buffer(byte, 0, count);
}

cl_mem counting_buffer(size_t count)
{
    return stepping_buffer(0, 1, count);
}

cl_mem part_of(cl_mem parent, size_t origin, size_t count)
{
    const cl_buffer_region region = {origin, count};
    cl_int code = CL_SUCCESS;
    cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    assert_cl(code);
    return keep(part);
}

const void *contents(cl_mem buffer)
{
    static void *bytes;
    size_t size = 0;
    assert_cl(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
    free(bytes);
    bytes = malloc(size);
    assert_cl(clEnqueueReadBuffer(tw_context_queue(test_context()), buffer, CL_TRUE, 0, size, bytes,
                                  0, NULL, NULL));
    return bytes;
}

/* Anyone may give up capabilities, which is not so of changing the user. */
void obey_permissions(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    const struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    ck_assert_int_eq(syscall(SYS_capset, &header, none), 0);
}

void log_to_text(void *user, const char *message)
{
    (void)user;
    const size_t length = strlen(logged);
    snprintf(logged + length, sizeof logged - length, "%s\n", message);
}
