/* twinop inside a program that has its own OpenCL queue and buffers: one plan normalizes rows in
 * place, between the program's own write and read.
 *
 *     cc own_queue.c $(pkg-config --cflags --libs twinop) -lOpenCL */
#include <stdio.h>
#include <stdlib.h>

#include <twinop/opencl.h>

enum { ROWS = 2, COLUMNS = 5, MAX_PLATFORMS = 16 };

static tw_error error;

static void check(tw_status status)
{
    if (status != TW_OK) {
        fprintf(stderr, "%s: %s\n", tw_status_name(status), error.message);
        exit(EXIT_FAILURE);
    }
}

static void check_cl(cl_int code, const char *what)
{
    if (code != CL_SUCCESS) {
        fprintf(stderr, "cannot %s: OpenCL error %d\n", what, code);
        exit(EXIT_FAILURE);
    }
}

static cl_device_id first_device(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    cl_device_id device = NULL;
    cl_int code = CL_DEVICE_NOT_FOUND;
    check_cl(clGetPlatformIDs(MAX_PLATFORMS, platforms, &count), "list the platforms");
    for (cl_uint i = 0; code != CL_SUCCESS && i < count && i < MAX_PLATFORMS; i++)
        code = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    check_cl(code, "find a device");
    return device;
}

int main(void)
{
    float rows[ROWS][COLUMNS] = {{0, 0, 0, 0, 5}, {10000, 10001, 10002, 10005, 10007}};

    /* What the program has already. */
    cl_int code = CL_SUCCESS;
    cl_device_id device = first_device();
    cl_context cl = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    check_cl(code, "make a context");
    cl_command_queue queue = clCreateCommandQueue(cl, device, 0, &code);
    check_cl(code, "make a queue");
    cl_mem buffer = clCreateBuffer(cl, CL_MEM_READ_WRITE, sizeof rows, NULL, &code);
    check_cl(code, "make a buffer");

    /* Once: wrap the queue and build the plan. */
    const tw_op op = tw_op_default(TW_MEAN_STDDEV_NORM);
    const tw_desc x = tw_desc_dense(TW_F32, 2, (int64_t[]){ROWS, COLUMNS});
    tw_desc y = tw_desc_unset();
    tw_context *context = NULL;
    tw_plan *plan = NULL;
    check(tw_context_wrap(queue, NULL, &context, &error));
    check(tw_configure(context, &op, (const tw_desc *[]){&x}, 1, (tw_desc *[]){&y}, 1, &plan,
                       &error));

    /* For each batch of data. With the events, this is right on an out-of-order queue too. */
    cl_event written = NULL, normalized = NULL;
    check_cl(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof rows, rows, 0, NULL, &written),
             "write the rows");
    const tw_run_args args = {.size = sizeof args,
                              .inputs = &buffer,
                              .outputs = &buffer,
                              .wait_count = 1,
                              .wait_list = &written,
                              .event = &normalized};
    check(tw_run(plan, &args, &error));
    check_cl(
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof rows, rows, 1, &normalized, NULL),
        "read the rows");
    clReleaseEvent(written);
    clReleaseEvent(normalized);

    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            printf("%.3f%c", rows[row][column], column == COLUMNS - 1 ? '\n' : ' ');

    tw_plan_release(plan);
    tw_context_release(context);
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    clReleaseContext(cl);
    return EXIT_SUCCESS;
}
