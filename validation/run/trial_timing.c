/* The speed of a run, beside that of a copy and of our own kernel. */
#include <stdlib.h>
#include <string.h>

#include "validation/run/trial_steps.h"
#include "validation/run/workload.h"
#include "validation/support/memory.h"

bool trial_measure(struct trial *trial, const struct prepared *prepared, struct timing *timing)
{
    const struct backend *backend = trial->backend;
    const struct workload load = workload_of(&trial->arena, &trial->truth);
    if (backend->table->foreign ? !load.bytes : !backend->table->launch(prepared->state, 0))
        return true;
    *timing = (struct timing){prepared->variant, prepared->knobs, .bytes = load.bytes,
                              .operations = load.operations};
    tw_error error;
    trial_announce(trial, STEP_TIMING, prepared->variant);
    tw_status status =
        backend->table->time(prepared->state, (size_t)load.bytes, &timing->speed, &error);
    if (status == TW_OK && !trial->copy_seconds)
        status = backend->table->time_copy(backend->state, (size_t)load.bytes, &trial->copy_seconds,
                                           &error);
    trial_announce(trial, STEP_OWN, prepared->variant);
    timing->copy_seconds = trial->copy_seconds;
    if (status != TW_OK)
        trial_conclude_status(trial, &error, STEP_TIMING);
    return status == TW_OK;
}

void trial_keep_fastest(struct trial *trial, const struct prepared *prepared,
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

void trial_time_ours(struct trial *trial)
{
    const struct backend *ours = trial->setup->backend;
    struct timing *timing = &trial->outcome->timing;
    struct prepared prepared = {0};
    tw_error error;
    trial_announce(trial, STEP_TIMING, NULL);
    if (ours->table->prepare(ours->state, &trial->arena.job, &prepared, &error) != TW_OK) {
        trial_announce(trial, STEP_OWN, NULL);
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
    trial_announce(trial, STEP_OWN, NULL);
}
