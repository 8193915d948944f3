#include <stdio.h>

#include "validation/backend/plugin.h"
#include "validation/support/random.h"

static uint64_t hash_of(const char *path)
{
    uint64_t hash = 0;
    char chunk[1 << 16];
    FILE *file = fopen(path, "rb");
    while (file && !feof(file) && !ferror(file))
        hash = random_fold(hash, chunk, fread(chunk, 1, sizeof chunk, file));
    if (file)
        fclose(file);
    return hash;
}

/* The file stands for the driver, so that no run is resumed or carried on with another build. */
tw_device_info plugin_usual_device(const char *path, const char *name)
{
    tw_device_info device = {.size = sizeof device,
                             .kind = TW_DEVICE_CPU,
                             .platform = "plug-in",
                             .compute_units = 1,
                             .max_buffer_bytes = INT64_MAX,
                             .memory_bytes = INT64_MAX,
                             .subnormals = true};
    snprintf(device.name, sizeof device.name, "%s", name);
    snprintf(device.driver, sizeof device.driver, "%.200s %08x", strrchr(path, '/') + 1,
             (unsigned)hash_of(path));
    return device;
}

static uint64_t signed_limit(uint64_t limit)
{
    return limit < INT64_MAX ? limit : INT64_MAX;
}

void plugin_mend_device(tw_device_info *device)
{
    char *texts[] = {device->name, device->platform, device->driver, device->version};
    for (int i = 0; i < COUNT(texts); i++)
        texts[i][sizeof device->name - 1] = 0;
    if ((unsigned)device->kind > TW_DEVICE_SIMULATOR)
        device->kind = TW_DEVICE_OTHER;
    device->max_group_size = signed_limit(device->max_group_size);
    device->max_buffer_bytes = signed_limit(device->max_buffer_bytes);
    device->memory_bytes = signed_limit(device->memory_bytes);
}
