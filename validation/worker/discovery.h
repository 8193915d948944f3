/* Looking for devices, which loads every driver that is installed, without dying of a bad one. */
#ifndef VALIDATION_DISCOVERY_H
#define VALIDATION_DISCOVERY_H

#include "validation/worker/worker.h"

/* The answer of a worker's service to an empty request, or NULL. If the worker is lost, the drivers
 * are tried one by one. Each that crashes or hangs is named on stderr, added to `broken` (an array,
 * or NULL), and hidden from this process and its workers. `timeout` is the user's, or 0. */
json_t *discover(worker_service *service, void *user, double timeout, json_t *broken,
                 struct problem *problem);

/* The same with no second try. If the worker is lost, the problem says how. */
json_t *ask_once(worker_service *service, void *user, double timeout, struct problem *problem);

/* A service that answers with the array of all devices. */
worker_service list_devices;

/* Removes the files that hid the broken drivers. */
void discovery_end(void);

#endif
