/* A plug-in that copies dense tensors, and misbehaves as $UNRULY says on a row of length 2. Each
 * field of its table can be set anew, as with -DCHANGE=.size=8. */
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <twinop/backend.h>

static bool asked(const char *fault)
{
    const char *value = getenv("UNRULY");
    return value && !strcmp(value, fault);
}

static void maybe_die(const char *crash, const char *hang)
{
    if (asked(crash))
        abort();
    while (asked(hang))
        pause();
}

/* The file gets the parent of each process that loads it. */
__attribute__((constructor)) static void load(void)
{
    FILE *loads = fopen("loaded_by_children_of", "a");
    if (loads) {
        fprintf(loads, "%d\n", (int)getppid());
        fclose(loads);
    }
    maybe_die("crash in load", "hang in load");
    if (asked("round up"))
        fesetround(FE_UPWARD);
}

static tw_status say(tw_error *error, tw_status status, const char *message)
{
    snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

static tw_status open_device(const tw_backend_options *options, tw_device_info *device,
                             void **state, tw_error *error)
{
    *state = strdup("state");
    if (options->device)
        snprintf(device->name, sizeof device->name, "%s%s", options->device,
                 options->build_options);
    if (asked("gpu"))
        device->kind = TW_DEVICE_GPU;
    if (asked("endless names"))
        memset(device->name, 0xff,
               offsetof(tw_device_info, full_profile) - offsetof(tw_device_info, name));
    if (!asked("no device"))
        return TW_OK;
    free(*state);
    return say(error, TW_NO_DEVICE, "the board is unplugged");
}

static bool strikes(const tw_job *job, const char *fault)
{
    return tw_desc_elements(job->inputs[0]) == 2 && asked(fault);
}

static tw_status prepare(void *state, const tw_job *job, void **prepared, tw_error *error)
{
    if (strikes(job, "prepare refuses") || (job->op->code != TW_COPY && !asked("round up")))
        return say(error, TW_UNSUPPORTED, "not prepared for it");
    if (strikes(job, "crash in prepare"))
        abort();
    *prepared = strdup(state);
    return TW_OK;
}

static tw_status answer(const tw_job *job, tw_error *error)
{
    if (strikes(job, "run refuses"))
        return say(error, TW_UNSUPPORTED, "not up to it");
    if (strikes(job, "nonsense")) {
        tw_status status;
        memset(&status, 0xff, sizeof status);
        return status;
    }
    if (strikes(job, "endless message")) {
        memset(error, 'x', sizeof *error);
        return TW_DEVICE_FAILURE;
    }
    return strikes(job, "silence") ? TW_INVALID : TW_OK;
}

/* The fault "write at N" writes that many bytes from the output's first. */
static void write_astray(unsigned char *y)
{
    static const char prefix[] = "write at ";
    const char *fault = getenv("UNRULY");
    if (fault && !strncmp(fault, prefix, strlen(prefix)))
        y[strtol(fault + strlen(prefix), NULL, 10)] = 0;
}

static tw_status run(void *state, const tw_job *job, void *prepared, const tw_allocation inputs[],
                     const tw_allocation outputs[], tw_error *error)
{
    if (strcmp(state, prepared) != 0)
        abort();
    const size_t item = tw_dtype_describe(job->inputs[0]->dtype)->bytes;
    unsigned char *x = (unsigned char *)inputs[0].bytes + job->inputs[0]->offset * item;
    unsigned char *y = (unsigned char *)outputs[0].bytes +
                       job->outputs[0]->offset * tw_dtype_describe(job->outputs[0]->dtype)->bytes;
    const size_t count = (size_t)tw_desc_elements(job->inputs[0]);
    if (job->op->code == TW_DEQUANTIZE) {
        for (size_t i = 0; i < count; i++)
            ((float *)y)[i] = (float)x[i] * job->inputs[0]->quant.scale;
        return TW_OK;
    }
    if (strikes(job, "empty the output")) {
        ((tw_desc *)job->outputs[0])->shape[0] = 0;
        ((tw_allocation *)outputs)->size = 0;
        return TW_OK;
    }
    if (strikes(job, "change the input"))
        *x ^= 1;
    if (!strikes(job, "write nothing"))
        memcpy(y, x, count * item);
    if (count > 1 && asked("spoil the second"))
        y[item] ^= 1;
    if (strikes(job, "exit"))
        exit(0);
    if (count == 2) {
        write_astray(y);
        maybe_die("crash", "hang");
    }
    return answer(job, error);
}

static tw_status time_run(void *state, void *prepared, double *seconds, tw_error *error)
{
    (void)state, (void)prepared, (void)error;
    if (!asked("no time"))
        *seconds = 0.25;
    return TW_OK;
}

static void release(void *state, void *prepared)
{
    (void)state;
    free(prepared);
}

static void close_device(void *state)
{
    free(state);
    maybe_die("crash in close", "hang in close");
}

#ifndef CHANGE
#define CHANGE
#endif

const tw_backend twinop_backend = {sizeof(tw_backend),
                                   TW_BACKEND_VERSION,
                                   "unruly",
                                   0,
                                   false,
                                   open_device,
                                   prepare,
                                   run,
                                   time_run,
                                   release,
                                   close_device,
                                   CHANGE};
