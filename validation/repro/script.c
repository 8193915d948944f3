#include "validation/repro/script.h"

#include <stdlib.h>

#include "validation/repro/literal.h"
#include "validation/worker/worker.h"

struct rehearsal {
    const struct rig *rig;
    const struct test_case *c;
    const char *variant;
};

static json_t *json_literal(void (*print)(FILE *, const char *), const char *bytes)
{
    struct text text;
    print(text_open(&text), bytes);
    return json_taking(text_close(&text));
}

static json_t *json_argument(const tw_argument *argument)
{
    json_t *json = must(json_pack("{si si si sI}", "kind", argument->kind, "index", argument->index,
                                  "dtype", argument->dtype, "bytes", (json_int_t)argument->bytes));
    if (argument->data) {
        ref_type type = tw_dtype_describe(argument->dtype);
        struct text text;
        print_values(text_open(&text), type, argument->data,
                     (int64_t)(argument->bytes / type->bytes), 0);
        json_object_set_new(json, "values", json_taking(text_close(&text)));
    }
    return json;
}

static json_t *json_sizes(const size_t sizes[], int count)
{
    struct text text;
    FILE *stream = text_open(&text);
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s%zu", i ? ", " : "", sizes[i]);
    return json_taking(text_close(&text));
}

json_t *script_step(const tw_launch_info *launch)
{
    const char *options = launch->build_options, *sm = strstr(options, " -DSM=");
    json_t *step = must(json_pack(
        "{s{so so si sb}}", "program", "source", json_literal(print_pieces, launch->source),
        "options", json_literal(print_pieces, options), "nvidia_sm",
        sm ? (int)strtol(strchr(sm, '=') + 1, NULL, 10) : 0, "exact_division",
        strstr(options, "-cl-fp32-correctly-rounded-divide-sqrt") != NULL));
    if (!launch->kernel)
        return step;
    json_t *arguments = json_array();
    for (int i = 0; i < launch->argument_count; i++)
        json_array_append_new(arguments, json_argument(&launch->arguments[i]));
    json_object_update_new(
        step, json_pack("{so si so so so}", "kernel", json_literal(print_string, launch->kernel),
                        "dimensions", launch->dimensions, "global",
                        json_sizes(launch->global, launch->dimensions), "local",
                        json_sizes(launch->local, launch->dimensions), "arguments", arguments));
    return step;
}

static void say_step(void *user, const tw_launch_info *launch)
{
    json_t *step = script_step(launch);
    whereabouts_watch(user, launch);
    worker_say(step);
    json_decref(step);
}

static json_t *failure_of(enum step step, const char *text)
{
    struct outcome outcome = {0};
    json_t *record = json_object();
    outcome_set(&outcome, STATUS_ERROR, "%s", text);
    outcome_set_symptom(&outcome, "an error while %s", step_name(step));
    outcome_record(&outcome, record);
    outcome_free(&outcome);
    return json_pack("{so}", "failure", record);
}

/* The worker is killed after its answer, so nothing is released. */
static json_t *rehearse(void *user, const json_t *request, struct whereabouts *whereabouts)
{
    const struct rehearsal *rehearsal = user;
    const struct rig *rig = rehearsal->rig;
    struct backend_options options = rig->options.backend;
    struct backend backend;
    struct problem problem;
    if (!request)
        return NULL;
    options.watch = say_step;
    options.watch_user = whereabouts;
    if (!rig_open_backend(rig, &options, &backend, &problem))
        return failure_of(STEP_OPENING, problem.text);

    backend = backend_for(&backend, rehearsal->c);
    struct arena arena;
    struct prepared prepared = {0};
    tw_error error;
    arena_plan(&arena, rehearsal->c);
    arena.job.variant = rehearsal->variant;
    arena.job.dry = true;
    whereabouts_enter(whereabouts, STEP_BUILDING, rig_timeout(rig, 0));
    if (backend.table->prepare(backend.state, &arena.job, &prepared, &error) != TW_OK ||
        backend.table->rehearse(prepared.state, &arena.memory, &error) != TW_OK) {
        const char *log = backend.table->log(backend.state);
        return failure_of(STEP_BUILDING, log ? log : error.message);
    }
    return json_pack("{ss sI}", "variant", prepared.variant, "scratch_bytes",
                     (json_int_t)prepared.scratch_bytes);
}

json_t *script_rehearse(const struct rig *rig, const struct test_case *c, const char *variant)
{
    struct worker worker;
    json_t *steps = json_array(), *message = json_object();
    worker_start(&worker, rehearse, &(struct rehearsal){rig, c, variant});
    worker_send(&worker, message, STEP_OPENING, rig_start_timeout(rig));
    json_decref(message);
    enum news news = NO_NEWS;
    while ((news = worker_await(&worker, &message)) == ANSWERED &&
           json_object_get(message, "program"))
        json_array_append_new(steps, message);
    worker_kill(&worker);
    if (news == NO_NEWS) {
        json_decref(steps);
        return NULL;
    }
    json_t *script = news == LOST ? json_pack("{so}", "failure", message) : message;
    json_object_set_new(script, "steps", steps);
    return script;
}
