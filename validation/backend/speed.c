#include "validation/backend/speed.h"

#include <math.h>
#include <stdlib.h>

static int shorter_first(const void *a, const void *b)
{
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

struct speed speed_of(double times[], int rounds)
{
    qsort(times, (size_t)rounds, sizeof *times, shorter_first);
    const double median = times[rounds / 2];
    return (struct speed){median, (times[rounds - 1 - rounds / 4] - times[rounds / 4]) / median,
                          rounds};
}

/* NVIDIA claims only its first level, a twelfth of the second. A virtual machine claims the whole
 * host's last level. */
size_t eviction_bytes(const tw_device_info *device, uint64_t cache_bytes)
{
    const double mebibyte = 1 << 20, least = device->kind == TW_DEVICE_CPU ? 64 : 256, most = 512;
    const double wanted = fmin(fmax(2 * (double)cache_bytes / mebibyte, least), most);
    const double room = fmin((double)device->memory_bytes / 8, (double)device->max_buffer_bytes);
    return device->kind == TW_DEVICE_SIMULATOR
               ? 0
               : (size_t)(floor(fmin(wanted, room / mebibyte)) * mebibyte);
}
