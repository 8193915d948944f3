#include "validation/command/evaluation.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "validation/report/view.h"
#include "validation/worker/worker.h"

struct work {
    const struct evaluation *e;
    struct rig rig;
    struct backend backend;
    struct truth truth;
    struct arena arena;
};

static enum exit_status out_of_memory(struct problem *problem)
{
    problem_set(problem, "this machine has too little free memory for these arrays");
    return EXIT_BAD_INPUT;
}

/* Shared, so that a worker can fill them. */
static bool map_results(struct evaluation *e)
{
    for (int i = 0; i < e->op->output_count; i++) {
        const tw_desc *desc = &case_output(&e->c, i)->desc;
        if (!case_output(&e->c, i)->given)
            continue;
        const size_t size = (size_t)tw_desc_elements(desc) * tw_dtype_describe(desc->dtype)->bytes;
        void *bytes =
            mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (bytes == MAP_FAILED)
            return false;
        e->elements[i] = (struct allocation){bytes, .size = size};
    }
    return true;
}

void evaluation_drop_results(struct evaluation *e)
{
    for (int i = 0; i < REF_MAX_OUTPUTS; i++)
        if (e->elements[i].bytes)
            munmap(e->elements[i].bytes, e->elements[i].size + 1);
}

static void keep_results(const struct work *w)
{
    for (int i = 0; i < w->e->op->output_count; i++) {
        const struct allocation *kept = &w->e->elements[i];
        const int tensor = w->e->op->input_count + i;
        if (kept->size && w->backend.table)
            tw_desc_pack(&w->arena.descs[tensor], w->arena.memory.of[tensor]->bytes, kept->bytes);
        else if (kept->size)
            memcpy(kept->bytes, w->truth.call.out[i].tensor.data, kept->size);
    }
}

/* A stray write spoils all the results. */
static enum exit_status run_on_device(struct work *w, struct finding *finding,
                                      struct problem *problem)
{
    const struct backend_table *table = w->backend.table;
    struct prepared prepared;
    tw_error error = {0};
    enum exit_status status = EXIT_PASSED;
    w->arena.job.variant = w->e->c.variant;
    if (table->prepare(w->backend.state, &w->arena.job, &prepared, &error) == TW_OK) {
        fprintf(stderr, "variant: %s\n", prepared.variant);
        if (!arena_fill(&w->arena, &w->truth) || !arena_reset(&w->arena, prepared.scratch_bytes))
            status = out_of_memory(problem);
        else if (table->run(prepared.state, &w->arena.memory, &error) == TW_OK)
            keep_results(w);
        table->release(prepared.state);
    }
    if (error.status != TW_OK) {
        problem_set(problem, "%s", error.message);
        return error.status == TW_DEVICE_FAILURE ? EXIT_FAILED : EXIT_BAD_INPUT;
    }
    if (status == EXIT_PASSED)
        arena_check(&w->arena, false, finding);
    return status;
}

static enum exit_status compute(struct work *w, struct problem *problem)
{
    struct finding finding = {0};
    enum exit_status status = EXIT_PASSED;
    arena_plan(&w->arena, &w->e->c);
    if (!trial_fits(&w->backend, &w->arena, problem))
        return EXIT_BAD_INPUT;
    truth_describe(&w->e->c, &w->truth, &finding);
    if (!truth_fill(&w->e->c, &w->truth) ||
        (!w->backend.table && !truth_compute(&w->e->c, NULL, &w->truth)))
        status = out_of_memory(problem);
    else if (!w->backend.table && !finding_failed(&finding))
        keep_results(w);
    else if (!finding_failed(&finding))
        status = run_on_device(w, &finding, problem);
    char *fault = finding_close(&finding);
    if (fault) {
        problem_set(problem, "%s", fault);
        status = EXIT_FAILED;
    }
    free(fault);
    return status;
}

static enum exit_status open_and_compute(struct work *w, struct problem *problem)
{
    struct backend_options options = w->rig.options.backend;
    options.cache = options.fallback = true;
    if (!rig_open_backend(&w->rig, &options, &w->backend, problem))
        return EXIT_BAD_INPUT;
    fputs("device: ", stderr);
    print_one_line(stderr, w->backend.device->name);
    fputc('\n', stderr);
    const enum exit_status status = compute(w, problem);
    backend_close(&w->backend);
    arena_free(&w->arena);
    truth_free(&w->truth);
    return status;
}

static json_t *serve_work(void *user, const json_t *request, struct whereabouts *whereabouts)
{
    (void)whereabouts;
    struct problem problem = {""};
    if (!request)
        return NULL;
    const enum exit_status status = open_and_compute(user, &problem);
    return json_pack("{si so}", "exit", status, "reason", json_text(problem.text));
}

static enum exit_status compute_in_worker(struct work *w, struct problem *problem)
{
    struct worker worker;
    json_t *request = json_object(), *message = NULL;
    worker_start(&worker, serve_work, w);
    worker_send(&worker, request, STEP_RUNNING,
                rig_timeout(&w->rig, trial_footprint(&w->rig.device, &w->e->c).device));
    const bool answered = worker_await(&worker, &message) == ANSWERED;
    const enum exit_status status =
        answered ? (enum exit_status)integer_field(message, "exit") : EXIT_FAILED;
    if (status != EXIT_PASSED)
        problem_set(problem, "%s", text_field(message, "reason"));
    char *output = worker_take_output(&worker);
    worker_show_output(output);
    worker_kill(&worker);
    free(output);
    json_decref(message);
    json_decref(request);
    return status;
}

enum exit_status evaluation_run(struct evaluation *e, const struct rig_options *options,
                                struct problem *problem)
{
    struct work w = {.e = e};
    enum exit_status status = EXIT_BAD_INPUT;
    if (rig_open(options, &w.rig, problem))
        status = !map_results(e) ? out_of_memory(problem)
                 : w.rig.foreign ? compute_in_worker(&w, problem)
                                 : open_and_compute(&w, problem);
    rig_close(&w.rig);
    return status;
}
