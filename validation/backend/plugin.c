/* A plug-in as one of the runner's backends. Nothing that it returns is taken on trust. */
#include "validation/backend/plugin.h"

#include <fenv.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "validation/backend/plugin_job.h"
#include "validation/backend/plugin_timing.h"
#include "validation/support/clock.h"
#include "validation/support/memory.h"

static struct backend_table adapter;
static char *path;

/* The reference runs in this process too. Were it to take on a plug-in's rounding mode, or the
 * flush to zero that -ffast-math sets as it loads, it would make the same mistakes. */
static fenv_t their_floats;

static void enter(void)
{
    fesetenv(&their_floats);
}

static void leave(void)
{
    fegetenv(&their_floats);
    fesetenv(FE_DFL_ENV);
}

struct plugin {
    tw_backend table;
    tw_device_info device;
    void *state;
};

struct task {
    const struct plugin *plugin;
    struct shown_job shown;
    int input_count;
    void *prepared;
};

PRINTF_LIKE(3, 4) static tw_status fail(tw_error *error, tw_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error->status = status;
}

/* Turns what a function returned, and wrote in its own error, into ours. */
static tw_status heard(const char *function, tw_status status, const tw_error *theirs,
                       tw_error *error)
{
    const int most = (int)sizeof theirs->message - 1;
    if (status == TW_OK)
        return TW_OK;
    if ((unsigned)status > TW_NO_MEMORY)
        return fail(error, TW_DEVICE_FAILURE, "the backend's %s returned %d, which is no tw_status",
                    function, (int)status);
    if (!*theirs->message)
        return fail(error, status, "the backend's %s returned \"%s\", and gave no reason", function,
                    tw_status_name(status));
    return fail(error, status, "%.*s", most, theirs->message);
}

static tw_status start(struct plugin *plugin, const struct backend_options *options,
                       tw_error *error)
{
    struct problem problem;
    const bool loaded = plugin_load(path, &plugin->table, &problem);
    leave();
    if (!loaded)
        return fail(error, TW_INVALID, "%s", problem.text);
    adapter.name = plugin->table.name;
    adapter.lenient = !plugin->table.strict;
    plugin->device = plugin_usual_device(path, adapter.name);
    if (!plugin->table.open)
        return TW_OK;
    const char *selector = backend_selector(options);
    const tw_backend_options ours = {sizeof ours, selector,
                                     options->build_options ? options->build_options : ""};
    tw_error theirs = {0}, reason;
    enter();
    const tw_status status = plugin->table.open(&ours, &plugin->device, &plugin->state, &theirs);
    leave();
    plugin_mend_device(&plugin->device);
    if (heard("open", status, &theirs, &reason) == TW_OK)
        return TW_OK;
    return fail(error, reason.status, "the backend %s cannot open its device: %s", adapter.name,
                reason.message);
}

static tw_status open_device(const struct backend_options *options, void **state, tw_error *error)
{
    struct plugin *plugin = zeroed(1, sizeof *plugin);
    const tw_status status = start(plugin, options, error);
    if (status == TW_OK)
        *state = plugin;
    else
        free(plugin);
    return status;
}

static const tw_device_info *describe(const void *state)
{
    return &((const struct plugin *)state)->device;
}

static void close_device(void *state)
{
    struct plugin *plugin = state;
    enter();
    if (plugin->table.close)
        plugin->table.close(plugin->state);
    leave();
    free(plugin);
}

static void *found;

static void close_found(void)
{
    close_device(found);
}

/* It closes as the worker ends, so that a crash there does not hide the device. */
static tw_status find_device(const struct backend_options *options, tw_device_info *device,
                             tw_error *error)
{
    const tw_status status = open_device(options, &found, error);
    if (found) {
        *device = *describe(found);
        atexit(close_found);
    }
    return status;
}

static void free_task(struct task *task)
{
    shown_job_close(&task->shown);
    free(task);
}

static tw_status prepare(void *state, const struct job *job, struct prepared *prepared,
                         tw_error *error)
{
    const struct plugin *plugin = state;
    const char *need = job_needs_more(job, plugin->table.takes);
    if (need)
        return fail(error, TW_UNSUPPORTED, "the backend does not take %s", need);
    if (job->variant || job->no_tails || (job->c && has_knobs(job->c)))
        return fail(error, TW_UNSUPPORTED, "only twinop's own library has variants");
    struct task *task = zeroed(1, sizeof *task);
    task->plugin = plugin;
    task->input_count = job->input_count;
    shown_job_open(&task->shown, job);
    tw_error theirs = {0};
    enter();
    const tw_status status =
        plugin->table.prepare
            ? plugin->table.prepare(plugin->state, &task->shown.job, &task->prepared, &theirs)
            : TW_OK;
    leave();
    if (status == TW_OK)
        *prepared = (struct prepared){task, .variant = plugin->table.name};
    else
        free_task(task);
    return heard("prepare", status, &theirs, error);
}

static tw_status call_run(const struct task *task, tw_error *theirs)
{
    const tw_allocation *all = task->shown.allocations;
    return task->plugin->table.run(task->plugin->state, &task->shown.job, task->prepared, all,
                                   all + task->input_count, theirs);
}

static tw_status run(void *prepared, const struct job_memory *memory, tw_error *error)
{
    struct task *task = prepared;
    if (!shown_job_fill(&task->shown, memory))
        return fail(error, TW_NO_MEMORY, "this machine has too little free memory for it");
    tw_error theirs = {0};
    enter();
    const tw_status status = call_run(task, &theirs);
    leave();
    shown_job_return(&task->shown, memory);
    return heard("run", status, &theirs, error);
}

static const tw_launch_info *launch(const void *prepared, int index)
{
    (void)prepared, (void)index;
    return NULL;
}

static const char *latest_log(const void *state)
{
    (void)state;
    return NULL;
}

static tw_status time_once(void *user, double *seconds, tw_error *error)
{
    const struct task *task = user;
    const tw_backend *table = &task->plugin->table;
    tw_error theirs = {0};
    enter();
    const double started = now();
    *seconds = NAN;
    const tw_status status =
        table->time ? table->time(task->plugin->state, task->prepared, seconds, &theirs)
                    : call_run(task, &theirs);
    if (!table->time)
        *seconds = now() - started;
    leave();
    if (status == TW_OK && !(isfinite(*seconds) && *seconds >= 0))
        return fail(error, TW_DEVICE_FAILURE, "the backend's time gave %g seconds", *seconds);
    return heard(table->time ? "time" : "run", status, &theirs, error);
}

static tw_status time_run(void *prepared, size_t bytes, struct speed *speed, tw_error *error)
{
    const struct task *task = prepared;
    return host_time(describe(task->plugin), time_once, prepared, bytes, speed, error);
}

/* The host's memory is no measure of any other device. */
static tw_status time_copy(void *state, size_t bytes, double *seconds, tw_error *error)
{
    (void)error;
    *seconds =
        describe(state)->kind == TW_DEVICE_CPU ? host_copy_time(describe(state), bytes) : NAN;
    return TW_OK;
}

static void release(void *prepared)
{
    struct task *task = prepared;
    enter();
    if (task->plugin->table.release)
        task->plugin->table.release(task->plugin->state, task->prepared);
    leave();
    free_task(task);
}

const struct backend_table *plugin_choose(const char *name, struct problem *problem)
{
    free(path);
    path = plugin_locate(name, problem);
    adapter = (struct backend_table){.name = name,
                                     .find = find_device,
                                     .open = open_device,
                                     .describe = describe,
                                     .prepare = prepare,
                                     .run = run,
                                     .launch = launch,
                                     .log = latest_log,
                                     .time = time_run,
                                     .time_copy = time_copy,
                                     .release = release,
                                     .close = close_device,
                                     .foreign = true,
                                     .lenient = true};
    return path ? &adapter : NULL;
}
