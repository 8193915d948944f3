#include "validation/report/outcome.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "validation/support/json.h"
#include "validation/support/memory.h"

void outcome_pass(struct outcome *outcome)
{
    free(outcome->text);
    outcome->text = NULL;
    outcome->status = STATUS_PASS;
}

void outcome_set(struct outcome *outcome, enum status status, const char *format, ...)
{
    struct text text;
    va_list args;
    va_start(args, format);
    vfprintf(text_open(&text), format, args);
    va_end(args);
    outcome_pass(outcome);
    outcome->text = text_close(&text);
    outcome->status = status;
}

void outcome_set_symptom(struct outcome *outcome, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(outcome->symptom, sizeof outcome->symptom, format, args);
    va_end(args);
}

void outcome_add_variant(struct outcome *outcome, const char *variant)
{
    const size_t length = strlen(outcome->variants);
    if (variant)
        snprintf(outcome->variants + length, sizeof outcome->variants - length, "%s%s",
                 length ? "," : "", variant);
}

static json_t *json_sizes(const size_t sizes[], int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_integer((json_int_t)sizes[i]));
    return array;
}

void outcome_add_launch(struct outcome *outcome, const tw_launch_info *launch)
{
    if (!outcome->build_options)
        outcome->build_options = json_text(launch->build_options);
    if (!launch->kernel)
        return;
    if (!outcome->launches)
        outcome->launches = must(json_array());
    json_array_append_new(outcome->launches,
                          json_pack("{so so so so}", "kernel", json_text(launch->kernel),
                                    "build_options", json_text(launch->build_options), "global",
                                    json_sizes(launch->global, launch->dimensions), "local",
                                    json_sizes(launch->local, launch->dimensions)));
}

void outcome_free(struct outcome *outcome)
{
    free(outcome->text);
    free(outcome->tolerance);
    free(outcome->tuning_entry);
    json_decref(outcome->build_options);
    json_decref(outcome->launches);
    json_decref(outcome->map);
}

static void set_number(json_t *record, const char *key, double value)
{
    json_object_set_new(record, key, isfinite(value) ? json_real(value) : json_null());
}

static void record_text(const char *text, json_t *record)
{
    char *reason = must(strdup(text)), *details = reason;
    strsep(&details, "\n");
    json_object_set_new(record, "reason", json_text(reason));
    if (details && *details)
        json_object_set_new(record, "details", json_text(details));
    free(reason);
}

static void record_speed(const struct timing *timing, struct speed speed, json_t *record)
{
    const double seconds = speed.seconds;
    set_number(record, "seconds", seconds);
    set_number(record, "spread", speed.spread);
    json_object_set_new(record, "rounds", json_integer(speed.rounds));
    set_number(record, "gbps", timing->bytes / seconds * 1e-9);
    set_number(record, "gflops", timing->operations / seconds * 1e-9);
    set_number(record, "of_copy", timing->copy_seconds / seconds);
}

void outcome_record(const struct outcome *outcome, json_t *record)
{
    const struct timing *timing = &outcome->timing;
    const bool timed = timing->variant && outcome->status == STATUS_PASS;
    json_object_set_new(record, "status", json_string(status_name(outcome->status)));
    json_object_set_new(record, "variant", json_text(timed ? timing->variant : outcome->variants));
    char knobs[TW_KNOBS_BYTES];
    tw_knobs_print(timed ? &timing->knobs : &outcome->knobs, knobs);
    if (*knobs)
        json_object_set_new(record, "knobs", json_string(knobs));
    set_number(record, "tolerance_used", outcome->tolerance_used);
    if (outcome->ulp_error > 0)
        set_number(record, "ulp_error", outcome->ulp_error);
    if (outcome->judge)
        json_object_set_new(record, "judge", json_string(outcome->judge));
    if (outcome->tolerance)
        json_object_set_new(record, "tolerance", json_string(outcome->tolerance));
    if (outcome->text)
        record_text(outcome->text, record);
    if (status_fails(outcome->status))
        json_object_set_new(record, "symptom", json_text(outcome->symptom));
    if (outcome->map)
        json_object_set(record, "map", outcome->map);
    if (outcome->weak)
        json_object_set_new(record, "weak", json_true());
    if (outcome->unjudged)
        json_object_set_new(record, "unjudged", json_integer(outcome->unjudged));
    if (outcome->sampled)
        json_object_set_new(record, "sampled", json_integer(outcome->sampled));
    if (outcome->build_options)
        json_object_set(record, "build_options", outcome->build_options);
    if (outcome->launches)
        json_object_set(record, "launches", outcome->launches);
    const int runs = outcome->passes + status_fails(outcome->status);
    if (runs > 1)
        json_object_set_new(record, "runs", json_integer(runs));
    if (timed)
        record_speed(timing, timing->speed, record);
    if (timed && timing->our_variant) {
        json_t *ours = must(json_pack("{ss}", "variant", timing->our_variant));
        record_speed(timing, timing->our_speed, ours);
        json_object_set_new(record, "ours", ours);
        set_number(record, "of_ours", timing->our_speed.seconds / timing->speed.seconds);
    }
}
