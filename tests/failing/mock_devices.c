/* The mock's platforms and devices. */
#include "tests/failing/mock_objects.h"

enum { PLATFORMS = 2, DEVICES = 3, MOST_GROUP = 1024, NVIDIA_VENDOR = 0x10de };
enum { CAPABILITY_MAJOR = 0x4000, CAPABILITY_MINOR = 0x4001 };

static const char platforms[PLATFORMS][8] = {"First", "Second"};
static const struct mock_device devices[DEVICES] = {
    {"Mock CPU", 0, CL_DEVICE_TYPE_CPU, MOST_GROUP, 0},
    {"Mock Narrow", 0, CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU, 32, 0},
    {"Mock Hopper", 1, CL_DEVICE_TYPE_GPU, MOST_GROUP, 9}};

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *found, cl_uint *count)
{
    TURN();
    for (*count = 0; *count < PLATFORMS && *count < room; ++*count)
        found[*count] = (cl_platform_id)platforms[*count];
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void *value,
                         size_t *size)
{
    (void)name;
    TURN();
    return answer_text((struct query){room, value, size}, (const char *)platform);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id *found, cl_uint *count)
{
    (void)type;
    TURN();
    *count = 0;
    for (int i = 0; i < DEVICES && *count < room; i++)
        if (platforms[devices[i].platform] == (const char *)platform)
            found[(*count)++] = (cl_device_id)&devices[i];
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t room, void *value, size_t *size)
{
    TURN();
    const struct query query = {room, value, size};
    const struct mock_device *device = (const struct mock_device *)id;
    switch (name) {
    case CL_DEVICE_NAME:
        return answer_text(query, device->name);
    case CL_DRIVER_VERSION:
    case CL_DEVICE_VERSION:
        return answer_text(query, "OpenCL 1.2");
    case CL_DEVICE_PROFILE:
        return answer_text(query, "FULL_PROFILE");
    case CL_DEVICE_PLATFORM:
        return ANSWER(const char *, platforms[device->platform]);
    case CL_DEVICE_TYPE:
        return ANSWER(cl_device_type, device->type);
    case CL_DEVICE_SINGLE_FP_CONFIG:
        return ANSWER(cl_device_fp_config, CL_FP_DENORM);
    case CL_DEVICE_ENDIAN_LITTLE:
        return ANSWER(cl_bool, CL_TRUE);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
        return ANSWER(cl_uint, 8);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return ANSWER(size_t, MOST_GROUP);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return ANSWER(size_t, MOST_GROUP, MOST_GROUP, MOST_GROUP);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return ANSWER(cl_ulong, 1 << 30);
    case CL_DEVICE_LOCAL_MEM_SIZE:
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE:
        return ANSWER(cl_ulong, 1 << 16);
    case CL_DEVICE_VENDOR_ID:
        return ANSWER(cl_uint, device->capability ? NVIDIA_VENDOR : 0);
    case CAPABILITY_MAJOR:
        return ANSWER(cl_uint, device->capability);
    case CAPABILITY_MINOR:
        return ANSWER(cl_uint, 0);
    default:
        return CL_INVALID_VALUE;
    }
}
