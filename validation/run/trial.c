#include "validation/run/trial.h"

#include <stdlib.h>
#include <string.h>

#include "validation/judge/judge.h"
#include "validation/run/workload.h"
#include "validation/support/memory.h"

static const char no_memory[] = "this machine has too little free memory for it";

struct trial {
    const struct trial_setup *setup;
    const struct backend *backend;
    const struct test_case *c;
    struct outcome *outcome;
    struct truth truth;
    struct arena arena;
    bool filled;  /* the truth and the arena are */
    bool starved; /* a variant was left out for want of memory, so the others make no pass */
    struct strength strength;
    double copy_seconds; /* 0 until it is timed */
    /* Of a plug-in, for the first run; its state is NULL once that is over. */
    struct prepared early;
};

const char *step_name(enum step step)
{
    static const char *const names[] = {"doing the runner's own work",
                                        "listing the devices",
                                        "opening the device",
                                        "building",
                                        "running",
                                        "timing",
                                        "unloading the driver",
                                        "computing your reference"};
    return names[(unsigned)step < COUNT(names) ? step : STEP_OWN];
}

static void announce(const struct trial *trial, enum step step, const char *variant)
{
    if (trial->setup->announce)
        trial->setup->announce(trial->setup->user, step, variant, trial->outcome->passes);
}

/* Says whether the finding was a failure. */
static bool conclude(struct trial *trial, struct finding *finding)
{
    struct outcome *outcome = trial->outcome;
    outcome->map = outcome->map ? outcome->map : json_incref(finding->map);
    outcome->spoiled |= finding->unbounded;
    char *text = finding_close(finding);
    if (text) {
        outcome_set(outcome, STATUS_FAIL, "%s", text);
        outcome_set_symptom(outcome, "%s", finding->symptom);
    }
    free(text);
    return text != NULL;
}

static void conclude_status(struct trial *trial, const tw_error *error, enum step step)
{
    struct outcome *outcome = trial->outcome;
    const struct backend *backend = trial->backend;
    const char *log = step == STEP_BUILDING ? backend->table->log(backend->state) : NULL;
    outcome_set(outcome, error->status == TW_UNSUPPORTED ? STATUS_SKIP : STATUS_ERROR, "%s",
                log && error->status == TW_DEVICE_FAILURE ? log : error->message);
    outcome_set_symptom(outcome, "%s while %s",
                        error->status == TW_NO_MEMORY ? "no memory" : "an error", step_name(step));
    if (trial->c->kernel && error->status == TW_INVALID)
        outcome_set_symptom(outcome, KERNEL_MISFIT);
}

static tw_status prepare(struct trial *trial, const char *variant, struct prepared *prepared,
                         tw_error *error)
{
    const struct backend *backend = trial->backend;
    trial->arena.job.variant = variant;
    announce(trial, STEP_BUILDING, variant);
    const tw_status status =
        backend->table->prepare(backend->state, &trial->arena.job, prepared, error);
    announce(trial, STEP_OWN, prepared->variant);
    trial->outcome->knobs = prepared->knobs;
    return status;
}

static tw_status run(struct trial *trial, const struct prepared *prepared, tw_error *error)
{
    announce(trial, STEP_RUNNING, prepared->variant);
    const tw_status status =
        trial->backend->table->run(prepared->state, &trial->arena.memory, error);
    announce(trial, STEP_OWN, prepared->variant);
    return status;
}

static void release(struct trial *trial, const struct prepared *prepared)
{
    announce(trial, STEP_RUNNING, prepared->variant);
    trial->backend->table->release(prepared->state);
    announce(trial, STEP_OWN, NULL);
}

/* Its variant stays NULL if there is nothing to time. */
static bool measure(struct trial *trial, const struct prepared *prepared, struct timing *timing)
{
    const struct backend *backend = trial->backend;
    const struct workload load = workload_of(&trial->arena, &trial->truth);
    if (backend->table->foreign ? !load.bytes : !backend->table->launch(prepared->state, 0))
        return true;
    *timing = (struct timing){prepared->variant, prepared->knobs, .bytes = load.bytes,
                              .operations = load.operations};
    tw_error error;
    announce(trial, STEP_TIMING, prepared->variant);
    tw_status status =
        backend->table->time(prepared->state, (size_t)load.bytes, &timing->speed, &error);
    if (status == TW_OK && !trial->copy_seconds)
        status = backend->table->time_copy(backend->state, (size_t)load.bytes, &trial->copy_seconds,
                                           &error);
    announce(trial, STEP_OWN, prepared->variant);
    timing->copy_seconds = trial->copy_seconds;
    if (status != TW_OK)
        conclude_status(trial, &error, STEP_TIMING);
    return status == TW_OK;
}

static void keep_fastest(struct trial *trial, const struct prepared *prepared,
                         const struct timing *timing)
{
    struct outcome *outcome = trial->outcome;
    const struct backend_table *table = trial->backend->table;
    char entry[TW_TUNING_ENTRY_BYTES];
    if (!timing->variant ||
        (outcome->timing.variant && timing->speed.seconds >= outcome->timing.speed.seconds))
        return;
    outcome->timing = *timing;
    if (trial->setup->tuning && table->tuning_entry &&
        table->tuning_entry(prepared->state, entry, NULL) == TW_OK) {
        free(outcome->tuning_entry);
        outcome->tuning_entry = must(strdup(entry));
    }
}

static bool passes_judge(struct trial *trial)
{
    struct outcome *outcome = trial->outcome;
    struct finding finding = {0};
    if (trial->setup->inspect)
        trial->setup->inspect(trial->setup->user, &finding);
    struct errors worst = {outcome->tolerance_used, outcome->ulp_error};
    judge_run(&trial->truth, &trial->arena, &worst, &finding);
    outcome->tolerance_used = worst.share;
    outcome->ulp_error = worst.ulp;
    return !conclude(trial, &finding);
}

/* Timing leaves the host's copy of the first run's results alone. */
static void judge_and_time(struct trial *trial, const struct prepared *prepared)
{
    const struct trial_setup *setup = trial->setup;
    struct timing timing = {0};
    if (!setup->to_beat) {
        if (passes_judge(trial) && setup->timing && measure(trial, prepared, &timing))
            keep_fastest(trial, prepared, &timing);
    } else if (measure(trial, prepared, &timing)) {
        if (timing.speed.seconds >= setup->to_beat)
            outcome_set(trial->outcome, STATUS_SKIP, "no faster, at %.1f microseconds",
                        timing.speed.seconds * 1e6);
        else if (passes_judge(trial))
            keep_fastest(trial, prepared, &timing);
    }
}

/* Our own kernel on the same memory, beside a user's. If it cannot be timed, that is no fault of
 * theirs. */
static void time_ours(struct trial *trial)
{
    const struct backend *ours = trial->setup->backend;
    struct timing *timing = &trial->outcome->timing;
    struct prepared prepared = {0};
    tw_error error;
    announce(trial, STEP_TIMING, NULL);
    if (ours->table->prepare(ours->state, &trial->arena.job, &prepared, &error) != TW_OK) {
        announce(trial, STEP_OWN, NULL);
        return;
    }
    for (int i = 0; i < MAX_TENSORS; i++)
        trial->arena.allocations[i].origin = 0;
    if (arena_reset(&trial->arena, prepared.scratch_bytes) &&
        ours->table->run(prepared.state, &trial->arena.memory, &error) == TW_OK &&
        ours->table->time(prepared.state, (size_t)timing->bytes, &timing->our_speed, &error) ==
            TW_OK)
        timing->our_variant = prepared.variant;
    ours->table->release(prepared.state);
    announce(trial, STEP_OWN, NULL);
}

static void run_prepared(struct trial *trial, const struct prepared *prepared)
{
    const struct backend_table *table = trial->backend->table;
    struct outcome *outcome = trial->outcome;
    tw_error error;
    if (!truth_refit(trial->c, trial->setup->judge, prepared->variant, &trial->truth)) {
        outcome_set(outcome, STATUS_ERROR, no_memory);
        outcome_set_symptom(outcome, "no memory for the reference");
    } else if (!arena_reset(&trial->arena, prepared->scratch_bytes)) {
        outcome_set(outcome, STATUS_SKIP, no_memory);
        trial->starved = true;
    } else if (run(trial, prepared, &error) != TW_OK) {
        conclude_status(trial, &error, STEP_RUNNING);
    } else {
        judge_and_time(trial, prepared);
    }
    for (int i = 0; status_fails(outcome->status) && table->launch(prepared->state, i); i++)
        outcome_add_launch(outcome, table->launch(prepared->state, i));
}

/* Returns the variant that it came to. */
static const char *run_variant(struct trial *trial, const char *variant)
{
    struct prepared prepared =
        trial->early.state ? trial->early : (struct prepared){.variant = variant};
    tw_error error;
    trial->early.state = NULL;
    if (!prepared.state && prepare(trial, variant, &prepared, &error) != TW_OK) {
        conclude_status(trial, &error, STEP_BUILDING);
        return variant;
    }
    if (!trial->setup->build_only)
        run_prepared(trial, &prepared);
    release(trial, &prepared);
    return prepared.variant;
}

/* The first that fails ends it. It is a skip only if every one is, or one had no memory. */
static void run_variants(struct trial *trial)
{
    struct outcome *outcome = trial->outcome;
    *outcome->variants = 0;
    trial->starved = false;
    if (!wants_all_variants(trial->c)) {
        outcome_add_variant(outcome, run_variant(trial, trial->c->variant));
        return;
    }
    if (trial->backend->table->foreign) {
        if (!trial->setup->after)
            outcome_add_variant(outcome, run_variant(trial, NULL));
        return;
    }
    const char *variant = NULL, *after = trial->setup->after;
    for (int i = 0;
         !status_fails(outcome->status) && (variant = tw_op_variant(trial->c->op.code, i)); i++) {
        if (after) {
            after = strcmp(variant, after) ? after : NULL;
            continue;
        }
        if (uses_tensor_cores(variant) && !trial->backend->device->tensor_cores)
            continue;
        outcome_pass(outcome);
        run_variant(trial, variant);
        if (status_fails(outcome->status))
            *outcome->variants = 0;
        if (outcome->status != STATUS_SKIP)
            outcome_add_variant(outcome, variant);
    }
    if (trial->starved && !status_fails(outcome->status))
        outcome_set(outcome, STATUS_SKIP, no_memory);
    else if (outcome->status == STATUS_SKIP && *outcome->variants)
        outcome_pass(outcome);
}

static bool has_expectation(const struct test_case *c)
{
    bool found = false;
    for (int i = 0; i < c->info->output_count; i++)
        found |= case_output(c, i)->values.data != NULL;
    return found;
}

/* It fails only for want of memory. */
static bool find_truth(struct trial *trial)
{
    if (!truth_fill(trial->c, &trial->truth))
        return false;
    if (kernel_is_own(trial->c->kernel))
        announce(trial, STEP_REFERENCE, NULL);
    const bool ok = truth_compute(trial->c, &trial->setup->judge, &trial->truth);
    announce(trial, STEP_OWN, NULL);
    return ok;
}

/* Says whether the device is to be tried. */
static bool fill(struct trial *trial)
{
    struct finding finding = {0};
    if (!find_truth(trial) || !arena_fill(&trial->arena, &trial->truth)) {
        outcome_set(trial->outcome, STATUS_SKIP, no_memory);
        return false;
    }
    truth_check_expectations(trial->c, &trial->truth, &finding);
    if (conclude(trial, &finding) || !trial->backend->table)
        return false;
    trial->strength = judge_strength(&trial->truth, &trial->arena);
    return trial->filled = true;
}

static void try_results(struct trial *trial)
{
    const struct test_case *c = trial->c;
    struct outcome *outcome = trial->outcome;
    struct finding finding = {0};
    struct problem problem;
    if (!trial->filled)
        truth_describe(c, &trial->truth, &finding);
    if (conclude(trial, &finding))
        return;
    if (!trial->backend->table && !has_expectation(c)) {
        outcome_set(outcome, STATUS_SKIP, "the reference alone can only check expect and refuse");
        return;
    }
    if (!trial->filled && !trial_fits(trial->backend, &trial->arena, &problem)) {
        outcome_set(outcome, STATUS_SKIP, "%s", problem.text);
        return;
    }
    /* A plug-in may lack most operators, and those need no reference. */
    tw_error error;
    if (trial->backend->table && trial->backend->table->foreign &&
        prepare(trial, NULL, &trial->early, &error) != TW_OK) {
        conclude_status(trial, &error, STEP_BUILDING);
        return;
    }
    if (!trial->filled && !fill(trial))
        return;
    outcome->weak = trial->strength.weak;
    outcome->unjudged = trial->strength.unjudged;
    outcome->sampled = trial->truth.sampled;
    do
        run_variants(trial);
    while (outcome->status == STATUS_PASS && ++outcome->passes < trial->setup->repeat);
    if (c->kernel && outcome->timing.variant && !kernel_is_own(c->kernel))
        time_ours(trial);
}

/* What only a run can refuse must be refused with no byte changed. */
static tw_status ask_run(struct trial *trial, const struct prepared *prepared, tw_error *error)
{
    struct finding finding = {0};
    struct problem problem;
    if (!trial_fits(trial->backend, &trial->arena, &problem)) {
        outcome_set(trial->outcome, STATUS_SKIP, "%s", problem.text);
        return TW_OK;
    }
    if (!arena_fill(&trial->arena, NULL) || !arena_reset(&trial->arena, prepared->scratch_bytes)) {
        outcome_set(trial->outcome, STATUS_SKIP, no_memory);
        return TW_OK;
    }
    const tw_status status = run(trial, prepared, error);
    if (status == trial->c->refuse)
        arena_check(&trial->arena, true, &finding);
    conclude(trial, &finding);
    return status;
}

/* The status counts only if the outcome is still a pass. */
static tw_status ask_backend(struct trial *trial, tw_error *error)
{
    struct prepared prepared = {0};
    tw_status status =
        prepare(trial, wants_all_variants(trial->c) ? NULL : trial->c->variant, &prepared, error);
    if (status != TW_OK)
        return status;
    if (trial->c->described)
        status = ask_run(trial, &prepared, error);
    release(trial, &prepared);
    return status;
}

static void try_refusal(struct trial *trial)
{
    const struct test_case *c = trial->c;
    tw_error error = c->ruling;
    tw_status status = error.status;
    const char *who = "the library's checks";
    /* An omitted input has no buffer for a backend to be asked to overwrite. */
    const bool can_ask =
        trial->backend->table && (c->in_place == TW_NOT_IN_PLACE || c->tensors[c->in_place].given);
    if (can_ask && status == (c->refuse == TW_INVALID ? TW_INVALID : TW_OK)) {
        who = "the backend";
        status = ask_backend(trial, &error);
    }
    if (trial->outcome->status != STATUS_PASS || status == c->refuse)
        return;
    outcome_set_symptom(trial->outcome, "a wrong answer to a case that is to be refused");
    if (status == TW_OK && c->refuse == TW_UNSUPPORTED && !trial->backend->table)
        outcome_set(trial->outcome, STATUS_SKIP, "only a device can find a case unsupported");
    else if (status == TW_OK)
        outcome_set(trial->outcome, STATUS_FAIL, "%s accepted what should be refused as %s", who,
                    tw_status_name(c->refuse));
    else if (status == TW_INVALID)
        outcome_set(trial->outcome, STATUS_FAIL, "%s refused it as invalid: %s", who,
                    error.message);
    else
        conclude_status(trial, &error, can_ask ? STEP_BUILDING : STEP_OWN);
}

struct trial *trial_new(const struct test_case *c)
{
    struct trial *trial = zeroed(1, sizeof *trial);
    trial->c = c;
    arena_plan(&trial->arena, c);
    return trial;
}

void trial_try(struct trial *trial, const struct trial_setup *setup, struct outcome *outcome)
{
    const struct test_case *c = trial->c;
    *outcome = (struct outcome){.status = STATUS_PASS};
    const struct backend backend = backend_for(setup->backend, c);
    trial->setup = setup;
    trial->backend = &backend;
    trial->outcome = outcome;
    const bool foreign = setup->backend->table && setup->backend->table->foreign;
    outcome->judge = c->kernel ? judge_name(&setup->judge) : NULL;
    outcome->tolerance = case_tolerance_text(c);
    if (setup->build_only && !kernel_is_own(c->kernel))
        run_variant(trial, NULL);
    else if (c->needs_strict && !setup->judge.strict && !setup->build_only)
        outcome_set(outcome, STATUS_SKIP, "it needs the strict judge");
    else if (foreign && c->refuse != TW_OK)
        outcome_set(outcome, STATUS_SKIP, "only twinop's own library is asked to refuse");
    else if (foreign && ((c->variant && !wants_all_variants(c)) || has_knobs(c)))
        outcome_set(outcome, STATUS_SKIP, "only twinop's own library has variants");
    else if (c->refuse != TW_OK)
        try_refusal(trial);
    else
        try_results(trial);
    if (trial->early.state)
        release(trial, &trial->early);
    trial->backend = NULL;
}

void trial_free(struct trial *trial)
{
    if (!trial)
        return;
    arena_free(&trial->arena);
    truth_free(&trial->truth);
    free(trial);
}

void trial_run(const struct trial_setup *setup, const struct test_case *c, struct outcome *outcome)
{
    struct trial *trial = trial_new(c);
    trial_try(trial, setup, outcome);
    trial_free(trial);
}
