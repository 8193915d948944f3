#include "validation/run/trial_steps.h"

#include <stdlib.h>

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

void trial_announce(const struct trial *trial, enum step step, const char *variant)
{
    if (trial->setup->announce)
        trial->setup->announce(trial->setup->user, step, variant, trial->outcome->passes);
}

bool trial_conclude(struct trial *trial, struct finding *finding)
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

void trial_conclude_status(struct trial *trial, const tw_error *error, enum step step)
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

tw_status trial_prepare(struct trial *trial, const char *variant, struct prepared *prepared,
                        tw_error *error)
{
    const struct backend *backend = trial->backend;
    trial->arena.job.variant = variant;
    trial_announce(trial, STEP_BUILDING, variant);
    const tw_status status =
        backend->table->prepare(backend->state, &trial->arena.job, prepared, error);
    trial_announce(trial, STEP_OWN, prepared->variant);
    trial->outcome->knobs = prepared->knobs;
    return status;
}

tw_status trial_launch(struct trial *trial, const struct prepared *prepared, tw_error *error)
{
    trial_announce(trial, STEP_RUNNING, prepared->variant);
    const tw_status status =
        trial->backend->table->run(prepared->state, &trial->arena.memory, error);
    trial_announce(trial, STEP_OWN, prepared->variant);
    return status;
}

void trial_release(struct trial *trial, const struct prepared *prepared)
{
    trial_announce(trial, STEP_RUNNING, prepared->variant);
    trial->backend->table->release(prepared->state);
    trial_announce(trial, STEP_OWN, NULL);
}
