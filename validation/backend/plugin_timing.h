/* Timing for backends whose work is done when a call returns. */
#ifndef VALIDATION_PLUGIN_TIMING_H
#define VALIDATION_PLUGIN_TIMING_H

#include <stddef.h>

#include <twinop/status.h>

typedef tw_status timed_work(void *user, double *seconds, tw_error *error);

/* The median of many rounds, after one to warm up. */
tw_status median_time(timed_work *work, void *user, double *seconds, tw_error *error);

/* The same for a memcpy that reads and writes this many bytes in all; NaN if there is no room. */
double host_copy_time(size_t bytes);

#endif
