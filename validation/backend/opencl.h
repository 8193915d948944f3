/* What the OpenCL backend's running and timing share. */
#ifndef VALIDATION_BACKEND_OPENCL_H
#define VALIDATION_BACKEND_OPENCL_H

#include <twinop/opencl.h>

#include "validation/backend/backend.h"

/* Turns an OpenCL code into a status. `doing` is for the message. */
tw_status opencl_status(cl_int code, const char *doing, tw_error *error);

/* Enqueues one round of some work, and gives the event of its end. */
typedef tw_status opencl_work(void *user, cl_event *end, tw_error *error);

/* The median time of a round, among rounds that follow each other on an in-order queue. */
tw_status opencl_time(opencl_work *work, void *user, double *seconds, tw_error *error);

/* Plain copy kernels, built when they are first needed. */
struct copier;
tw_status opencl_time_copy(tw_context *context, struct copier **copier, size_t bytes,
                           double *seconds, tw_error *error);
void copier_free(struct copier *copier);

#endif
