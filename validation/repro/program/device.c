/* Listing the devices, in the order of `twinop devices`, and picking one. */
#include "validation/repro/program/program.h"

enum { MOST_DEVICES = 64, NAME_BYTES = 256, INFO_BYTES = 4096, RECORDED = 3 };

/* Some drivers pad their names with spaces, and a name need not be fit for a terminal. */
static void keep_name(char name[NAME_BYTES], const char *text)
{
    snprintf(name, NAME_BYTES, "%.255s", text + strspn(text, " "));
    for (size_t end = strlen(name); end && name[end - 1] == ' '; end--)
        name[end - 1] = 0;
    for (; *name; name++)
        if (*name < ' ' || *name > '~')
            *name = '?';
}

static struct device describe_device(cl_platform_id platform, cl_device_id id)
{
    struct device device = {.id = id, .platform = platform};
    char name[INFO_BYTES] = "", platform_name[INFO_BYTES] = "", driver[INFO_BYTES] = "";
    clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof device.type, &device.type, NULL);
    clGetDeviceInfo(id, CL_DEVICE_NAME, INFO_BYTES - 1, name, NULL);
    clGetDeviceInfo(id, CL_DRIVER_VERSION, INFO_BYTES - 1, driver, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, INFO_BYTES - 1, platform_name, NULL);
    device.type &= CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
    keep_name(device.name, name);
    keep_name(device.platform_name, platform_name);
    keep_name(device.driver, driver);
    return device;
}

static int compare_devices(const struct device *a, const struct device *b)
{
    const int by_name = strcmp(a->name, b->name);
    return by_name ? by_name : strcmp(a->platform_name, b->platform_name);
}

static int find_devices(struct device devices[MOST_DEVICES])
{
    cl_platform_id platforms[MOST_DEVICES];
    cl_uint platform_count = 0;
    int count = 0;
    if (clGetPlatformIDs(MOST_DEVICES, platforms, &platform_count))
        return 0;
    for (cl_uint p = 0; p < platform_count && p < MOST_DEVICES; p++) {
        cl_device_id ids[MOST_DEVICES];
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &found))
            continue;
        for (cl_uint i = 0; i < found && count < MOST_DEVICES; i++) {
            const struct device device = describe_device(platforms[p], ids[i]);
            int at = count++;
            for (; at > 0 && compare_devices(&devices[at - 1], &device) > 0; at--)
                devices[at] = devices[at - 1];
            devices[at] = device;
        }
    }
    return count;
}

static bool is_selected(const char *selector, const struct device *device, int index)
{
    if (!selector[strspn(selector, "0123456789")])
        return strtol(selector, NULL, 10) == index;
    if (!strcasecmp(selector, "gpu"))
        return device->type == CL_DEVICE_TYPE_GPU;
    if (!strcasecmp(selector, "cpu"))
        return device->type == CL_DEVICE_TYPE_CPU;
    return strcasestr(device->name, selector) || strcasestr(device->platform_name, selector);
}

/* The recorded device, then a GPU, then a CPU. A simulator claims to be both. */
static int preference(const struct device *device)
{
    struct device recorded;
    keep_name(recorded.name, repro.device);
    keep_name(recorded.platform_name, repro.platform);
    if (!compare_devices(device, &recorded))
        return RECORDED;
    return device->type == CL_DEVICE_TYPE_GPU ? 2 : device->type == CL_DEVICE_TYPE_CPU;
}

struct device choose_device(const char *selector)
{
    static struct device devices[MOST_DEVICES];
    const int count = find_devices(devices);
    int chosen = 0, matches = 0;
    for (int i = 0; i < count; i++)
        if (selector ? is_selected(selector, &devices[i], i)
                     : preference(&devices[i]) > preference(&devices[chosen])) {
            chosen = i;
            matches++;
        }
    if (count && !selector && preference(&devices[chosen]) < RECORDED)
        puts("the device that this was written on is not here, so another is taken");
    if (count && (!selector || matches == 1))
        return devices[chosen];
    if (count)
        fprintf(stderr, "%s \"%s\"; give the index of one of these:\n",
                matches ? "several devices match" : "no device matches", selector);
    else
        fputs("there is no OpenCL device\n", stderr);
    for (int i = 0; i < count; i++)
        fprintf(stderr, "  %d: %s (%s)\n", i, devices[i].name, devices[i].platform_name);
    finish(NO_VERDICT);
}
