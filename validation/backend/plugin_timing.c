#include "validation/backend/plugin_timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "validation/support/clock.h"

static int shorter_first(const void *a, const void *b)
{
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

/* Plain C may take seconds for a round, so there are fewer than on a device. */
tw_status median_time(timed_work *work, void *user, double *seconds, tw_error *error)
{
    enum { LEAST_ROUNDS = 3, MOST_ROUNDS = 201 };
    double times[MOST_ROUNDS];
    size_t count = 0;
    tw_status status = work(user, times, error);
    const double enough = now() + 0.2;
    while (status == TW_OK && count < MOST_ROUNDS && (count < LEAST_ROUNDS || now() < enough))
        status = work(user, &times[count++], error);
    if (status != TW_OK)
        return status;
    qsort(times, count, sizeof *times, shorter_first);
    *seconds = times[count / 2];
    return TW_OK;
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

double host_copy_time(size_t bytes)
{
    struct halves halves = {malloc(bytes + 1), bytes / 2};
    double seconds = NAN;
    if (halves.bytes) {
        /* Memory that was never written is all one page, which is too fast to read. */
        memset(halves.bytes, 1, bytes);
        median_time(copy_half, &halves, &seconds, NULL);
    }
    free(halves.bytes);
    return seconds;
}
