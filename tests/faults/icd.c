/* A driver for the ICD loader, with one platform and no device. */
#define CL_TARGET_OPENCL_VERSION 300
#pragma GCC visibility push(default)
#include <CL/cl_icd.h>
#pragma GCC visibility pop

#include <stdio.h>
#include <string.h>

#include "tests/faults/rules.h"

static cl_int platform_info(cl_platform_id platform, cl_platform_info name, size_t room,
                            void *value, size_t *size)
{
    (void)platform;
    const char *text = name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : name == CL_PLATFORM_VERSION  ? "OpenCL 1.2"
                                                      : "Faulty";
    if (size)
        *size = strlen(text) + 1;
    if (value)
        snprintf(value, room, "%s", text);
    return CL_SUCCESS;
}

static cl_int list_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                           cl_device_id *devices, cl_uint *count)
{
    (void)platform, (void)type, (void)room, (void)devices;
    strike(&(struct call){.place = ICD_DEVICES});
    if (count)
        *count = 0;
    return CL_DEVICE_NOT_FOUND;
}

static cl_int list_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    static const cl_icd_dispatch calls = {.clGetPlatformInfo = platform_info,
                                          .clGetDeviceIDs = list_devices};
    static const cl_icd_dispatch *platform = &calls;
    strike(&(struct call){.place = ICD_PLATFORM});
    if (platforms && room)
        *platforms = (cl_platform_id)&platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name)
{
    if (!strcmp(name, "clIcdGetPlatformIDsKHR"))
        return (void *)list_platforms;
    return strcmp(name, "clGetPlatformInfo") ? NULL : (void *)platform_info;
}
