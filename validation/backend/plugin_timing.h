/* Timing for backends whose work is done when a call returns. */
#ifndef VALIDATION_PLUGIN_TIMING_H
#define VALIDATION_PLUGIN_TIMING_H

#include "validation/backend/speed.h"

typedef tw_status timed_work(void *user, double *seconds, tw_error *error);

/* Times rounds that each move so many bytes. Only a CPU's cache can be emptied between them. */
tw_status host_time(const tw_device_info *device, timed_work *work, void *user, size_t bytes,
                    struct speed *speed, tw_error *error);

/* The median for a memcpy that does so; NaN if there is no room. */
double host_copy_time(const tw_device_info *device, size_t bytes);

#endif
