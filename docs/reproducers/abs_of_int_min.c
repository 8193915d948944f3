/* abs gives an unsigned result, so abs(INT_MIN) is 2^31 and the least of that and INT_MAX is
 * INT_MAX. PoCL 3.1 drops the min.
 *
 *   cc abs_of_int_min.c -lOpenCL && ./a.out    exits 1 while the first device has the fault */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

int main(void)
{
    const char *source = "__kernel void k(__global int *p) { *p = min(abs(*p), (uint)INT_MAX); }";
    cl_int value = CL_INT_MIN;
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
    printf("got 0x%x, must be 0x7fffffff\n", (unsigned)value);
    return value != CL_INT_MAX;
}
