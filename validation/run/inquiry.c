#include "validation/run/inquiry.h"

/* A fault that shows one time in ten would survive a single second run too often. More runs are
 * cheap only for a small case that leaves its worker alive. */
enum { RUNS_TO_FAIL = 2, CHEAP_RUNS_TO_FAIL = 4 };

void inquiry_begin(const struct inquiry *inquiry, struct tester *tester)
{
    tester_begin(tester, &(struct attempt){.line = inquiry->line,
                                           .repeat = tester->rig->options.repeat,
                                           .after = json_string_value(
                                               json_object_get(inquiry->excused, "variant"))});
}

static json_t *take(json_t **place)
{
    json_t *json = *place;
    *place = NULL;
    return json;
}

/* NULL while more runs are needed. */
static json_t *settle(struct inquiry *inquiry, const struct tester *tester, json_t *result)
{
    const enum status status = status_of(result);
    if (!inquiry->failure && !status_fails(status))
        return result;
    if (status != STATUS_SKIP)
        inquiry->runs += json_object_get(result, "runs") ? (int)integer_field(result, "runs") : 1;
    if (!inquiry->failure)
        inquiry->failure = json_incref(result);
    inquiry->failures += status_fails(status);
    json_decref(result);
    const bool cheap = status == STATUS_FAIL && inquiry->small && tester->worker.pid;
    if (status_fails(status) && inquiry->runs == inquiry->failures &&
        inquiry->runs < (cheap ? CHEAP_RUNS_TO_FAIL : RUNS_TO_FAIL))
        return NULL;
    json_t *record = take(&inquiry->failure);
    json_object_set_new(record, "runs", json_integer(inquiry->runs));
    if (inquiry->runs > inquiry->failures)
        status_change(record, STATUS_FLAKY,
                      json_sprintf("in %d of %d runs: %s", inquiry->failures, inquiry->runs,
                                   text_field(record, "reason")));
    inquiry->runs = inquiry->failures = 0;
    return record;
}

json_t *inquiry_advance(struct inquiry *inquiry, struct tester *tester,
                        const struct baseline *baseline, json_t *result)
{
    json_t *record = settle(inquiry, tester, result);
    if (record && inquiry->excused && !status_fails(status_of(record))) {
        json_decref(record);
        return take(&inquiry->excused);
    }
    if (record && (baseline_apply(baseline, record) != COVERS_VARIANT || !inquiry->all_variants ||
                   status_of(record) != STATUS_XFAIL))
        return record;
    if (record) {
        json_decref(inquiry->excused);
        inquiry->excused = record;
    }
    inquiry_begin(inquiry, tester);
    return NULL;
}

void inquiry_free(struct inquiry *inquiry)
{
    json_decref(take(&inquiry->failure));
    json_decref(take(&inquiry->excused));
}
