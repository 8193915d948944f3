/* A case that is to be refused. */
#include "validation/run/trial_steps.h"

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
        outcome_set(trial->outcome, STATUS_SKIP, TRIAL_NO_MEMORY);
        return TW_OK;
    }
    const tw_status status = trial_launch(trial, prepared, error);
    if (status == trial->c->refuse)
        arena_check(&trial->arena, true, &finding);
    trial_conclude(trial, &finding);
    return status;
}

/* The status counts only if the outcome is still a pass. */
static tw_status ask_backend(struct trial *trial, tw_error *error)
{
    struct prepared prepared = {0};
    tw_status status = trial_prepare(trial, wants_all_variants(trial->c) ? NULL : trial->c->variant,
                                     &prepared, error);
    if (status != TW_OK)
        return status;
    if (trial->c->described)
        status = ask_run(trial, &prepared, error);
    trial_release(trial, &prepared);
    return status;
}

void trial_refusal(struct trial *trial)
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
        trial_conclude_status(trial, &error, can_ask ? STEP_BUILDING : STEP_OWN);
}
