#include "src/opencl/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/opencl/files.h"
#include "src/opencl/tuning_file.h"

static tw_status read_options(tw_context_options *ours, const tw_context_options *theirs,
                              tw_context *const *context, tw_error *error)
{
    if (!context)
        return twi_invalid(error, "context is NULL");
    return twi_read_sized(ours, sizeof *ours, theirs,
                          TWI_SIZE_THROUGH(tw_context_options, log_user), "tw_context_options",
                          error);
}

static tw_status adopt_queue(tw_context *context, cl_command_queue queue,
                             const tw_context_options *options, tw_error *error)
{
    cl_context cl = NULL;
    cl_device_id id = NULL;
    TWI_TRY(TWI_CL(error, clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &cl,
                   NULL));
    TWI_TRY(TWI_CL(error, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id,
                   NULL));
    TWI_TRY(twi_device_describe(id, &context->device, error));
    TWI_TRY(TWI_CL(error, clRetainContext, cl));
    context->cl = cl;
    TWI_TRY(TWI_CL(error, clRetainCommandQueue, queue));
    context->queue = queue;

    context->no_fallback = options->no_fallback;
    context->log = options->log;
    context->log_user = options->log_user;
    context->watch = options->watch;
    context->watch_user = options->watch_user;
    context->rewrite = options->rewrite;
    context->rewrite_user = options->rewrite_user;
    context->build_options = strdup(options->build_options ? options->build_options : "");
    if (!context->build_options)
        return twi_no_memory(error);
    char cache[PATH_MAX];
    if (!options->no_cache && twi_find_cache(options->cache_dir, cache) &&
        !(context->cache_dir = strdup(cache)))
        return twi_no_memory(error);
    return options->no_cache && !options->tuning_file
               ? TW_OK
               : twi_tunings_load(context, options->tuning_file, error);
}

tw_status tw_context_wrap(cl_command_queue queue, const tw_context_options *options,
                          tw_context **context, tw_error *error)
{
    tw_context_options ours;
    TWI_TRY(read_options(&ours, options, context, error));
    if (!queue)
        return twi_invalid(error, "queue is NULL");
    tw_context *made = calloc(1, sizeof *made);
    if (!made)
        return twi_no_memory(error);
    atomic_init(&made->references, 1);
    pthread_mutex_init(&made->lock, NULL);
    const tw_status status = adopt_queue(made, queue, &ours, error);
    if (status == TW_OK)
        *context = made;
    else
        tw_context_release(made);
    return status;
}

tw_status tw_context_open(const char *selector, const tw_context_options *options,
                          tw_context **context, tw_error *error)
{
    tw_context_options ours;
    twi_device device;
    TWI_TRY(read_options(&ours, options, context, error));
    TWI_TRY(twi_device_select(selector, &device, error));

    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)device.platform, 0};
    cl_int code = CL_SUCCESS;
    cl_context cl = clCreateContext(properties, 1, &device.id, NULL, NULL, &code);
    TWI_TRY(twi_cl(code, "clCreateContext", error));
    cl_command_queue queue =
        clCreateCommandQueue(cl, device.id, ours.profiling ? CL_QUEUE_PROFILING_ENABLE : 0, &code);
    tw_status status = twi_cl(code, "clCreateCommandQueue", error);
    if (status == TW_OK) {
        status = tw_context_wrap(queue, options, context, error);
        clReleaseCommandQueue(queue);
    }
    clReleaseContext(cl);
    return status;
}

const tw_device_info *tw_context_device(const tw_context *context)
{
    return context ? &context->device.info : NULL;
}

cl_context tw_context_cl(const tw_context *context)
{
    return context ? context->cl : NULL;
}

cl_command_queue tw_context_queue(const tw_context *context)
{
    return context ? context->queue : NULL;
}

void tw_context_release(tw_context *context)
{
    if (!context || atomic_fetch_sub(&context->references, 1) > 1)
        return;
    twi_programs_release(context->programs);
    if (context->queue)
        clReleaseCommandQueue(context->queue);
    if (context->cl)
        clReleaseContext(context->cl);
    pthread_mutex_destroy(&context->lock);
    free(context->build_options);
    free(context->cache_dir);
    free(context->tunings);
    free(context);
}

void twi_log(const tw_context *context, const char *format, ...)
{
    if (!context->log)
        return;
    char *message = NULL;
    va_list args;
    va_start(args, format);
    const int length = vasprintf(&message, format, args);
    va_end(args);
    if (length < 0)
        return;
    context->log(context->log_user, message);
    free(message);
}
