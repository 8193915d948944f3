/* Building each program once for a context. Threads build different programs side by side. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/opencl/context.h"

static char *build_log(const tw_context *context, cl_program cl)
{
    size_t size = 0;
    if (clGetProgramBuildInfo(cl, context->device.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size))
        return NULL;
    char *log = calloc(size + 1, 1);
    if (log &&
        !clGetProgramBuildInfo(cl, context->device.id, CL_PROGRAM_BUILD_LOG, size, log, NULL))
        return log;
    free(log);
    return NULL;
}

/* It may replace the program. */
static cl_int compile(const tw_context *context, const char *options, cl_program *cl,
                      const char **call)
{
    cl_int code = clBuildProgram(*cl, 1, &context->device.id, options, NULL, NULL);
    if (code != CL_BUILD_PROGRAM_FAILURE || !strstr(options, " -D" TWI_HOPPER "="))
        return code;
    cl_program rebuilt = twi_rebuild_for_hopper(context, *cl, options, &code);
    if (rebuilt) {
        clReleaseProgram(*cl);
        *cl = rebuilt;
        return CL_SUCCESS;
    }
    if (!twi_ran_out(code))
        return CL_BUILD_PROGRAM_FAILURE;
    *call = "the build for sm_90a";
    return code;
}

static tw_status build(const tw_context *context, twi_program *program, tw_error *error)
{
    cl_int code = CL_SUCCESS;
    cl_program cl = clCreateProgramWithSource(context->cl, 1, &program->source, NULL, &code);
    TWI_TRY(twi_cl(code, "clCreateProgramWithSource", error));
    const char *call = "clBuildProgram";
    code = compile(context, program->options, &cl, &call);
    const tw_status status = twi_cl(code, call, error);
    if (status == TW_OK) {
        program->cl = cl;
        twi_cache_store(context, program);
        return TW_OK;
    }
    char *log = build_log(context, cl);
    twi_append(error->message, sizeof error->message, " with the options \"%s\":\n",
               program->options);
    twi_log(context, "%s%s", error->message, log ? log : "");
    twi_append(error->message, sizeof error->message, "%s", log ? log : "");
    /* Without its log, a failure is worth meeting again. */
    if (log && (code == CL_BUILD_PROGRAM_FAILURE || code == CL_INVALID_BUILD_OPTIONS))
        program->failure = *error;
    free(log);
    clReleaseProgram(cl);
    return status;
}

static bool is_program(const twi_program *program, const char *embedded, const char *rewritten,
                       const char *options)
{
    return program->embedded == embedded && !strcmp(program->options, options) &&
           (rewritten ? !strcmp(program->source, rewritten) : !program->rewritten);
}

/* Takes `options` over. */
static twi_program *find_or_add(tw_context *context, const char *embedded, char *options)
{
    pthread_mutex_lock(&context->lock);
    const char *rewritten =
        context->rewrite ? context->rewrite(context->rewrite_user, embedded, options) : NULL;
    twi_program *program = context->programs;
    while (program && !is_program(program, embedded, rewritten, options))
        program = program->next;
    char *copy = !program && rewritten ? strdup(rewritten) : NULL;
    if (!program && (copy || !rewritten) && (program = malloc(sizeof *program))) {
        *program = (twi_program){.next = context->programs,
                                 .embedded = embedded,
                                 .source = copy ? copy : embedded,
                                 .rewritten = copy,
                                 .options = options};
        pthread_mutex_init(&program->lock, NULL);
        context->programs = program;
        options = copy = NULL;
    }
    pthread_mutex_unlock(&context->lock);
    free(copy);
    free(options);
    return program;
}

tw_status twi_program_get(tw_context *context, const char *source, const char *options,
                          const twi_program **program, tw_error *error)
{
    char *all = NULL;
    if (asprintf(&all, "-cl-std=CL1.2%s%s%s", options, *context->build_options ? " " : "",
                 context->build_options) < 0)
        return twi_no_memory(error);
    twi_program *found = find_or_add(context, source, all);
    if (!found)
        return twi_no_memory(error);

    pthread_mutex_lock(&found->lock);
    tw_error failure = found->failure;
    if (!found->cl && context->watch)
        context->watch(context->watch_user, &(tw_launch_info){.size = sizeof(tw_launch_info),
                                                              .source = found->source,
                                                              .build_options = found->options});
    if (!found->cl && failure.status == TW_OK) {
        found->cl = twi_cache_load(context, found);
        if (!found->cl)
            failure.status = build(context, found, &failure);
    }
    pthread_mutex_unlock(&found->lock);

    if (failure.status != TW_OK && error)
        *error = failure;
    *program = found;
    return failure.status;
}

void twi_programs_release(twi_program *first)
{
    while (first) {
        twi_program *next = first->next;
        if (first->cl)
            clReleaseProgram(first->cl);
        pthread_mutex_destroy(&first->lock);
        free(first->rewritten);
        free(first->options);
        free(first);
        first = next;
    }
}
