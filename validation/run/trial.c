#include "validation/run/trial.h"

#include <stdlib.h>
#include <string.h>

#include "validation/run/trial_steps.h"
#include "validation/support/memory.h"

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
    return !trial_conclude(trial, &finding);
}

/* Timing leaves the host's copy of the first run's results alone. */
static void judge_and_time(struct trial *trial, const struct prepared *prepared)
{
    const struct trial_setup *setup = trial->setup;
    struct timing timing = {0};
    if (!setup->to_beat) {
        if (passes_judge(trial) && setup->timing && trial_measure(trial, prepared, &timing))
            trial_keep_fastest(trial, prepared, &timing);
    } else if (trial_measure(trial, prepared, &timing)) {
        if (timing.speed.seconds >= setup->to_beat)
            outcome_set(trial->outcome, STATUS_SKIP, "no faster, at %.1f microseconds",
                        timing.speed.seconds * 1e6);
        else if (passes_judge(trial))
            trial_keep_fastest(trial, prepared, &timing);
    }
}

static void run_prepared(struct trial *trial, const struct prepared *prepared)
{
    const struct backend_table *table = trial->backend->table;
    struct outcome *outcome = trial->outcome;
    tw_error error;
    if (!truth_refit(trial->c, trial->setup->judge, prepared->variant, &trial->truth)) {
        outcome_set(outcome, STATUS_ERROR, TRIAL_NO_MEMORY);
        outcome_set_symptom(outcome, "no memory for the reference");
    } else if (!arena_reset(&trial->arena, prepared->scratch_bytes)) {
        outcome_set(outcome, STATUS_SKIP, TRIAL_NO_MEMORY);
        trial->starved = true;
    } else if (trial_launch(trial, prepared, &error) != TW_OK) {
        trial_conclude_status(trial, &error, STEP_RUNNING);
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
    if (!prepared.state && trial_prepare(trial, variant, &prepared, &error) != TW_OK) {
        trial_conclude_status(trial, &error, STEP_BUILDING);
        return variant;
    }
    if (!trial->setup->build_only)
        run_prepared(trial, &prepared);
    trial_release(trial, &prepared);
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
        outcome_set(outcome, STATUS_SKIP, TRIAL_NO_MEMORY);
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
        trial_announce(trial, STEP_REFERENCE, NULL);
    const bool ok = truth_compute(trial->c, &trial->setup->judge, &trial->truth);
    trial_announce(trial, STEP_OWN, NULL);
    return ok;
}

/* Says whether the device is to be tried. */
static bool fill(struct trial *trial)
{
    struct finding finding = {0};
    if (!find_truth(trial) || !arena_fill(&trial->arena, &trial->truth)) {
        outcome_set(trial->outcome, STATUS_SKIP, TRIAL_NO_MEMORY);
        return false;
    }
    truth_check_expectations(trial->c, &trial->truth, &finding);
    if (trial_conclude(trial, &finding) || !trial->backend->table)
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
    if (trial_conclude(trial, &finding))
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
        trial_prepare(trial, NULL, &trial->early, &error) != TW_OK) {
        trial_conclude_status(trial, &error, STEP_BUILDING);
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
        trial_time_ours(trial);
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
        trial_refusal(trial);
    else
        try_results(trial);
    if (trial->early.state)
        trial_release(trial, &trial->early);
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
