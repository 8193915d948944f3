/* Programs to and from their binaries. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/opencl/context.h"

/* A wrapped context may have several devices, and a program has a binary slot for each. */
unsigned char *twi_binary_of(const tw_context *context, cl_program cl, size_t *size, cl_int *code)
{
    enum { MAX_DEVICES = 64 };
    cl_device_id devices[MAX_DEVICES] = {0};
    size_t sizes[MAX_DEVICES] = {0};
    unsigned char *binaries[MAX_DEVICES] = {0};
    size_t used = 0, ours = 0;
    *code = clGetProgramInfo(cl, CL_PROGRAM_DEVICES, sizeof devices, devices, &used);
    if (!*code)
        *code = clGetProgramInfo(cl, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL);
    if (*code)
        return NULL;
    while (ours + 1 < MAX_DEVICES && devices[ours] != context->device.id)
        ours++;
    *size = sizes[ours];
    if (!*size)
        return NULL;
    binaries[ours] = calloc(*size + 1, 1);
    *code = binaries[ours] ? clGetProgramInfo(cl, CL_PROGRAM_BINARIES, used, binaries, NULL)
                           : CL_OUT_OF_HOST_MEMORY;
    if (!*code)
        return binaries[ours];
    free(binaries[ours]);
    return NULL;
}

cl_program twi_from_binary(const tw_context *context, const unsigned char *binary, size_t size,
                           const char *options, cl_int *code)
{
    cl_program cl =
        clCreateProgramWithBinary(context->cl, 1, &context->device.id, &size, &binary, NULL, code);
    if (!cl)
        return NULL;
    *code = clBuildProgram(cl, 1, &context->device.id, options, NULL, NULL);
    if (!*code)
        return cl;
    clReleaseProgram(cl);
    return NULL;
}

/* NVIDIA's compiler writes PTX for sm_90, and its assembler takes wgmma only for sm_90a. No option
 * changes that. But the failed build leaves that PTX as its binary. */
cl_program twi_rebuild_for_hopper(const tw_context *context, cl_program failed, const char *options,
                                  cl_int *code)
{
    static const char target[] = ".target sm_90";
    size_t size = 0;
    char *ptx = (char *)twi_binary_of(context, failed, &size, code), *changed = NULL;
    const char *found = ptx ? strstr(ptx, target) : NULL;
    cl_program cl = NULL;
    if (found)
        *code = CL_OUT_OF_HOST_MEMORY;
    if (found && asprintf(&changed, "%.*s%sa%s", (int)(found - ptx), ptx, target,
                          found + strlen(target)) >= 0) {
        cl = twi_from_binary(context, (unsigned char *)changed, strlen(changed) + 1, options, code);
        free(changed);
    }
    free(ptx);
    return cl;
}
