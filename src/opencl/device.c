/* Listing devices, and picking one. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/opencl/context.h"

enum { MAX_PLATFORMS = 64, MAX_PLATFORM_DEVICES = 256, MAX_INFO_TEXT = 4096 };

struct tw_device_list {
    int count;
    twi_device *devices;
    tw_error trouble; /* the latest failure of a driver, which may have cost a device */
};

const char *tw_device_kind_name(tw_device_kind kind)
{
    static const char *const names[] = {"other", "cpu", "gpu", "simulator"};
    return names[(unsigned)kind < TWI_COUNT(names) ? kind : TW_DEVICE_OTHER];
}

/* Some drivers pad their names with spaces. */
static void keep_trimmed(char kept[256], const char *text)
{
    snprintf(kept, 256, "%.255s", text + strspn(text, " "));
    for (size_t end = strlen(kept); end && kept[end - 1] == ' '; end--)
        kept[end - 1] = 0;
}

static tw_status query_text(cl_device_id id, cl_device_info what, char kept[256], tw_error *error)
{
    char text[MAX_INFO_TEXT] = "";
    TWI_TRY(TWI_CL(error, clGetDeviceInfo, id, what, sizeof text - 1, text, NULL));
    keep_trimmed(kept, text);
    return TW_OK;
}

static tw_device_kind kind_of(cl_device_type type)
{
    const bool cpu = type & CL_DEVICE_TYPE_CPU, gpu = type & CL_DEVICE_TYPE_GPU;
    if (cpu)
        return gpu ? TW_DEVICE_SIMULATOR : TW_DEVICE_CPU;
    return gpu ? TW_DEVICE_GPU : TW_DEVICE_OTHER;
}

/* From cl_nv_device_attribute_query, which other drivers for the same GPUs may lack. */
static tw_status find_nvidia_sm(twi_device *device, tw_error *error)
{
    enum { NVIDIA_VENDOR = 0x10de, CAPABILITY_MAJOR = 0x4000, CAPABILITY_MINOR = 0x4001 };
    cl_uint vendor = 0, major = 0, minor = 0;
    cl_int code = clGetDeviceInfo(device->id, CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor, NULL);
    if (!code && vendor == NVIDIA_VENDOR) {
        code = clGetDeviceInfo(device->id, CAPABILITY_MAJOR, sizeof major, &major, NULL);
        if (!code)
            code = clGetDeviceInfo(device->id, CAPABILITY_MINOR, sizeof minor, &minor, NULL);
    }
    device->nvidia_sm = code ? 0 : (int)(10 * major + minor);
    return twi_ran_out(code) ? twi_cl(code, "clGetDeviceInfo", error) : TW_OK;
}

tw_status twi_device_describe(cl_device_id id, twi_device *device, tw_error *error)
{
    *device = (twi_device){.id = id, .info.size = sizeof device->info};
    tw_device_info *info = &device->info;
    cl_device_type type = 0;
    cl_device_fp_config floats = 0;
    cl_bool little_endian = CL_FALSE;
    size_t group = 0, items[16] = {0};
    char profile[256], platform[MAX_INFO_TEXT] = "";

#define QUERY(what, value) \
    TWI_TRY(TWI_CL(error, clGetDeviceInfo, id, CL_DEVICE_##what, sizeof(value), &(value), NULL))
    QUERY(TYPE, type);
    QUERY(SINGLE_FP_CONFIG, floats);
    QUERY(ENDIAN_LITTLE, little_endian);
    QUERY(MAX_COMPUTE_UNITS, info->compute_units);
    QUERY(NATIVE_VECTOR_WIDTH_FLOAT, device->native_floats);
    QUERY(MAX_WORK_GROUP_SIZE, group);
    QUERY(MAX_WORK_ITEM_SIZES, items);
    QUERY(MAX_MEM_ALLOC_SIZE, info->max_buffer_bytes);
    QUERY(GLOBAL_MEM_SIZE, info->memory_bytes);
    TWI_TRY(TWI_CL(error, clGetDeviceInfo, id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                   &device->platform, NULL));
    TWI_TRY(query_text(id, CL_DEVICE_NAME, info->name, error));
    TWI_TRY(query_text(id, CL_DRIVER_VERSION, info->driver, error));
    TWI_TRY(query_text(id, CL_DEVICE_VERSION, info->version, error));
    TWI_TRY(query_text(id, CL_DEVICE_PROFILE, profile, error));
    TWI_TRY(TWI_CL(error, clGetPlatformInfo, device->platform, CL_PLATFORM_NAME,
                   sizeof platform - 1, platform, NULL));

    keep_trimmed(info->platform, platform);
    info->kind = kind_of(type);
    info->max_group_size = items[0] < group ? items[0] : group;
    info->full_profile = !strcmp(profile, "FULL_PROFILE");
    info->subnormals = floats & CL_FP_DENORM;
    info->exact_division = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    device->little_endian = little_endian;
    device->llvmpipe = strstr(info->name, "llvmpipe") != NULL;
    TWI_TRY(find_nvidia_sm(device, error));
    info->tensor_cores = device->nvidia_sm >= 80;
    return TW_OK;
}

static int order_of(const tw_device_info *a, const tw_device_info *b)
{
    const int by_name = strcmp(a->name, b->name);
    return by_name ? by_name : strcmp(a->platform, b->platform);
}

/* Devices that are alike keep the driver's order, so that an index means the same card each time.
 */
static tw_status insert(tw_device_list *list, const twi_device *device, tw_error *error)
{
    twi_device *devices = reallocarray(list->devices, (size_t)list->count + 1, sizeof *devices);
    if (!devices)
        return twi_no_memory(error);
    list->devices = devices;
    int at = list->count++;
    for (; at > 0 && order_of(&devices[at - 1].info, &device->info) > 0; at--)
        devices[at] = devices[at - 1];
    devices[at] = *device;
    return TW_OK;
}

/* `none` is the code with which the call says that there is nothing to list. */
static bool lists(tw_device_list *list, cl_int code, cl_int none, const char *call)
{
    if (code != none)
        twi_cl(code, call, &list->trouble);
    return code == CL_SUCCESS;
}

/* One broken driver must not hide the devices of the others. */
static tw_status list_devices(tw_device_list *list, tw_error *error)
{
    enum { PLATFORM_NOT_FOUND = -1001 }; /* of cl_khr_icd */
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (!lists(list, clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count),
               PLATFORM_NOT_FOUND, "clGetPlatformIDs"))
        return TW_OK;
    for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
        cl_device_id ids[MAX_PLATFORM_DEVICES];
        cl_uint count = 0;
        const cl_int code =
            clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_PLATFORM_DEVICES, ids, &count);
        if (!lists(list, code, CL_DEVICE_NOT_FOUND, "clGetDeviceIDs"))
            continue;
        for (cl_uint i = 0; i < count && i < MAX_PLATFORM_DEVICES; i++) {
            twi_device device;
            if (twi_device_describe(ids[i], &device, &list->trouble) == TW_OK)
                TWI_TRY(insert(list, &device, error));
        }
    }
    return TW_OK;
}

tw_status tw_device_list_open(tw_device_list **list, tw_error *error)
{
    if (!list)
        return twi_invalid(error, "list is NULL");
    tw_device_list *found = calloc(1, sizeof *found);
    const tw_status status = found ? list_devices(found, error) : twi_no_memory(error);
    if (status == TW_OK)
        *list = found;
    else
        tw_device_list_release(found);
    return status;
}

const tw_device_info *tw_device_list_get(const tw_device_list *list, int index)
{
    return list && index >= 0 && index < list->count ? &list->devices[index].info : NULL;
}

void tw_device_list_release(tw_device_list *list)
{
    if (list)
        free(list->devices);
    free(list);
}

static bool matches(const char *selector, const tw_device_info *info, int index)
{
    if (!selector[strspn(selector, "0123456789")])
        return strtol(selector, NULL, 10) == index;
    if (!strcasecmp(selector, "gpu") || !strcasecmp(selector, "cpu"))
        return !strcasecmp(selector, tw_device_kind_name(info->kind));
    return strcasestr(info->name, selector) || strcasestr(info->platform, selector);
}

static int default_device(const tw_device_list *list)
{
    static const tw_device_kind preferred[] = {TW_DEVICE_GPU, TW_DEVICE_CPU};
    for (int k = 0; k < TWI_COUNT(preferred); k++)
        for (int i = 0; i < list->count; i++)
            if (list->devices[i].info.kind == preferred[k])
                return i;
    return 0;
}

static tw_status pick(const tw_device_list *list, const char *selector, const twi_device **device,
                      tw_error *error)
{
    const char *trouble = list->trouble.message;
    if (!list->count && *trouble)
        return twi_fail(error, TW_NO_DEVICE, "there is no OpenCL device, as a driver failed: %s",
                        trouble);
    if (!list->count)
        return twi_fail(error, TW_NO_DEVICE,
                        "there is no OpenCL device; install your GPU's driver, or the package "
                        "pocl-opencl-icd to run on the CPU");
    const bool given = selector && *selector;
    if (!given)
        selector = getenv("TWINOP_DEVICE");
    *device = &list->devices[default_device(list)];
    if (!selector || !*selector)
        return TW_OK;
    int found = 0;
    for (int i = 0; i < list->count; i++)
        if (matches(selector, &list->devices[i].info, i)) {
            *device = &list->devices[i];
            found++;
        }
    if (found == 1)
        return TW_OK;
    twi_set_error(error, TW_NO_DEVICE, "%s \"%.80s\"%s; give the index of one of these:",
                  found ? "several devices match" : "no device matches", selector,
                  given ? "" : " (from TWINOP_DEVICE)");
    for (int i = 0; error && i < list->count; i++) {
        const tw_device_info *info = &list->devices[i].info;
        if (!found || matches(selector, info, i))
            twi_append(error->message, sizeof error->message, "\n  %d: %s (%s)", i, info->name,
                       info->platform);
    }
    if (error && !found && *trouble)
        twi_append(error->message, sizeof error->message,
                   "\nA device may be missing, as a driver failed: %s", trouble);
    return TW_NO_DEVICE;
}

tw_status tw_device_list_pick(const tw_device_list *list, const char *selector,
                              const tw_device_info **device, tw_error *error)
{
    if (!list || !device)
        return twi_invalid(error, "%s is NULL", list ? "device" : "list");
    const twi_device *picked = NULL;
    TWI_TRY(pick(list, selector, &picked, error));
    *device = &picked->info;
    return TW_OK;
}

tw_status twi_device_select(const char *selector, twi_device *device, tw_error *error)
{
    tw_device_list list = {0};
    const twi_device *picked = NULL;
    tw_status status = list_devices(&list, error);
    if (status == TW_OK)
        status = pick(&list, selector, &picked, error);
    if (status == TW_OK)
        *device = *picked;
    free(list.devices);
    return status;
}
