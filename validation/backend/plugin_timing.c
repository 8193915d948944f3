#include "validation/backend/plugin_timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "validation/support/clock.h"
#include "validation/support/memory.h"

enum { LEAST_ROUNDS = 3, CACHE_LINE = 64 };

static void read_lines(const volatile unsigned char *bytes, size_t count)
{
    for (size_t at = 0; at < count; at += CACHE_LINE)
        (void)bytes[at];
}

/* Plain C may take seconds for a round, so there are fewer than on a device. */
tw_status host_time(const tw_device_info *device, timed_work *work, void *user, size_t bytes,
                    struct speed *speed, tw_error *error)
{
    const double cache = fmax((double)sysconf(_SC_LEVEL3_CACHE_SIZE), 0);
    size_t evicted = eviction_bytes(device, (uint64_t)cache);
    evicted = device->kind == TW_DEVICE_CPU && bytes < evicted ? evicted : 0;
    unsigned char *other = memset(must(malloc(evicted + 1)), 1, evicted);
    double times[MOST_ROUNDS];
    int count = 0;
    tw_status status = work(user, times, error);
    for (const double warm = now() + WARM_SECONDS; status == TW_OK && now() < warm;)
        status = work(user, times, error);
    const double enough = now() + ENOUGH_SECONDS;
    while (status == TW_OK && count < MOST_ROUNDS && (count < LEAST_ROUNDS || now() < enough)) {
        read_lines(other, evicted);
        status = work(user, &times[count++], error);
    }
    free(other);
    if (status == TW_OK)
        *speed = speed_of(times, count);
    return status;
}

struct halves {
    unsigned char *bytes;
    size_t half;
};

static tw_status copy_half(void *user, double *seconds, tw_error *error)
{
    (void)error;
    /* The compiler may drop a copy that nothing reads. */
    static void *(*volatile const copy)(void *, const void *, size_t) = memcpy;
    const struct halves *halves = user;
    const double started = now();
    copy(halves->bytes + halves->half, halves->bytes, halves->half);
    *seconds = now() - started;
    return TW_OK;
}

double host_copy_time(const tw_device_info *device, size_t bytes)
{
    struct halves halves = {malloc(bytes + 1), bytes / 2};
    struct speed speed = {.seconds = NAN};
    if (halves.bytes) {
        /* Memory that was never written is all one page, which is too fast to read. */
        memset(halves.bytes, 1, bytes);
        host_time(device, copy_half, &halves, bytes, &speed, NULL);
    }
    free(halves.bytes);
    return speed.seconds;
}
