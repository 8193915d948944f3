/* Runs the kernel `k` once, on the first device, over four ints. Returns 0 if the first comes out
 * right, 1 if it does not, and 2 if the kernel does not run. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

static int reproduce(const char *source, cl_int4 value, cl_int right)
{
    const size_t one = 1;
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, NULL);
    if (clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer) ||
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL) ||
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL)) {
        fputs("the kernel did not run\n", stderr);
        return 2;
    }
    printf("got 0x%x, must be 0x%x\n", (unsigned)value.s[0], (unsigned)right);
    return value.s[0] != right;
}
