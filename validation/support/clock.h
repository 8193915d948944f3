#ifndef VALIDATION_CLOCK_H
#define VALIDATION_CLOCK_H

#include <time.h>

/* In seconds, on a clock that all processes share and that is never set. */
static inline double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

#endif
