#include "validation/run/pulse.h"

enum { MANY_CASES = 32, FEW_CASES = 3, LONG_SECONDS = 30 };

bool streak_add(struct streak *streak, const json_t *record, bool launched, double seconds)
{
    const enum status status = status_of(record);
    if (launched && (status_passes(status) || status == STATUS_FLAKY))
        *streak = (struct streak){.was_alive = true};
    else if (status_fails(status) || status == STATUS_XFAIL) {
        streak->cases++;
        streak->seconds += seconds;
    }
    const bool due =
        (double)streak->cases >= ldexp(MANY_CASES, streak->pulses) ||
        (streak->cases >= FEW_CASES && streak->seconds >= ldexp(LONG_SECONDS, streak->pulses));
    streak->pulses += due;
    return due;
}

json_t *take_pulse(struct tester *tester)
{
    const struct rig *rig = tester->rig;
    json_t *finding = NULL;
    tester_stop(tester);
    for (size_t i = 0; i < json_array_size(rig->pulse); i++) {
        const char *line = json_string_value(json_array_get(rig->pulse, i));
        json_t *record = tester_try(tester, &(struct attempt){.line = line}, INFINITY);
        const bool found = !record || rig_shows_life(rig, status_of(record));
        tester_stop(tester);
        if (!found && !finding)
            finding = json_sprintf("the device %s everything, even \"%s\": %s",
                                   status_of(record) == STATUS_SKIP ? "refuses" : "fails", line,
                                   text_field(record, "reason"));
        json_decref(record);
        if (found) {
            json_decref(finding);
            return NULL;
        }
    }
    return finding;
}
