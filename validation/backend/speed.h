/* What is common to the timing of all backends. docs/performance.md gives the method. */
#ifndef VALIDATION_SPEED_H
#define VALIDATION_SPEED_H

#include <stddef.h>

#include <twinop/context.h>

enum { MOST_ROUNDS = 201 };

#define WARM_SECONDS 0.02
#define ENOUGH_SECONDS 0.2

struct speed {
    double seconds; /* the median */
    double spread;  /* from the first quartile to the third, over the median */
    int rounds;
};

/* Sorts the times. There is at least one. */
struct speed speed_of(double times[], int rounds);

/* How much other memory to read before each round, so that the cache holds none of its data. A
 * round that moves as much does that itself. `cache_bytes` is what the device claims. */
size_t eviction_bytes(const tw_device_info *device, uint64_t cache_bytes);

#endif
