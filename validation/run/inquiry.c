#include "validation/run/inquiry.h"

/* A fault that shows one time in ten would survive a single second run too often. More runs are
 * cheap only for a small case that leaves its worker alive. */
enum { RUNS_TO_FAIL = 2, CHEAP_RUNS_TO_FAIL = 4 };

void inquiry_begin(const struct inquiry *inquiry, struct tester *tester)
{
    tester_begin(tester, &(struct attempt){inquiry->line, tester->rig->options.repeat,
                                           .after = inquiry->after});
}

/* The first failure that no baseline excuses, or NULL. */
static json_t *new_failure(const struct inquiry *inquiry)
{
    for (size_t i = 0; i < json_array_size(inquiry->found); i++)
        if (status_fails(status_of(json_array_get(inquiry->found, i))))
            return json_array_get(inquiry->found, i);
    return NULL;
}

static bool needs_another_run(const struct inquiry *inquiry, const struct tester *tester,
                              enum status latest)
{
    const bool cheap = latest == STATUS_FAIL && inquiry->small && tester->worker.pid;
    return status_fails(latest) && !new_failure(inquiry) &&
           (size_t)inquiry->runs == json_array_size(inquiry->attempts) &&
           inquiry->runs < (cheap ? CHEAP_RUNS_TO_FAIL : RUNS_TO_FAIL);
}

static bool is_found(const struct inquiry *inquiry, const json_t *record)
{
    for (size_t i = 0; i < json_array_size(inquiry->found); i++) {
        const json_t *other = json_array_get(inquiry->found, i);
        if (field_is(other, "variant", text_field(record, "variant")) &&
            field_is(other, "symptom", text_field(record, "symptom")))
            return true;
    }
    return false;
}

/* Says whether a run passed. The first failure comes first, as it may have killed the device. */
static bool settle(struct inquiry *inquiry, const struct baseline *baseline)
{
    const size_t failures = json_array_size(inquiry->attempts);
    const bool flaky = (size_t)inquiry->runs > failures;
    size_t i = 0;
    json_t *record = NULL;
    json_array_foreach (inquiry->attempts, i, record) {
        if (is_found(inquiry, record))
            continue;
        json_object_set_new(record, "runs", json_integer(inquiry->runs));
        if (flaky)
            status_change(record, STATUS_FLAKY,
                          json_sprintf("in %zu of %d runs: %s", failures, inquiry->runs,
                                       text_field(record, "reason")));
        baseline_apply(baseline, record);
        json_array_append(inquiry->found, record);
    }
    return flaky;
}

/* The variant of this failure, as static text, if the case has one after it; else NULL. */
static const char *variant_to_pass(const struct inquiry *inquiry, const json_t *record)
{
    const tw_opcode code =
        inquiry->all_variants ? tw_op_find(text_field(record, "op"))->code : TW_NO_OP;
    for (int i = 0; tw_op_variant(code, i + 1); i++)
        if (field_is(record, "variant", tw_op_variant(code, i)))
            return tw_op_variant(code, i);
    return NULL;
}

static json_t *conclude(const struct inquiry *inquiry)
{
    static const char *const keys[] = {"status", "failed_as", "variant", "symptom", "reason"};
    json_t *verdict = new_failure(inquiry), *also = json_array(), *record = NULL;
    if (!verdict)
        verdict = json_array_get(inquiry->found, 0);
    size_t i = 0;
    json_array_foreach (inquiry->found, i, record) {
        json_t *brief = json_object();
        for (int key = 0; key < COUNT(keys); key++)
            json_object_set(brief, keys[key], json_object_get(record, keys[key]));
        if (record != verdict)
            json_array_append(also, brief);
        json_decref(brief);
    }
    if (json_array_size(also) || inquiry->all_variants)
        json_object_set(verdict, "also", also);
    json_decref(also);
    return json_incref(verdict);
}

json_t *inquiry_advance(struct inquiry *inquiry, struct tester *tester,
                        const struct baseline *baseline, json_t *result)
{
    const enum status status = status_of(result);
    if (!inquiry->found && !status_fails(status)) {
        baseline_apply(baseline, result);
        return result;
    }
    if (!inquiry->found) {
        inquiry->found = json_array();
        inquiry->attempts = json_array();
    }
    if (status != STATUS_SKIP)
        inquiry->runs += json_object_get(result, "runs") ? (int)integer_field(result, "runs") : 1;
    if (status_fails(status))
        json_array_append(inquiry->attempts, result);
    json_decref(result);
    if (!needs_another_run(inquiry, tester, status)) {
        const json_t *first = json_array_get(inquiry->attempts, 0);
        const bool passed = settle(inquiry, baseline);
        inquiry->after = first && !passed ? variant_to_pass(inquiry, first) : NULL;
        json_array_clear(inquiry->attempts);
        inquiry->runs = 0;
        if (!inquiry->after)
            return conclude(inquiry);
    }
    inquiry_begin(inquiry, tester);
    return NULL;
}

void inquiry_take_back(struct inquiry *inquiry)
{
    json_array_clear(inquiry->attempts);
    inquiry->runs = 0;
    if (!json_array_size(inquiry->found))
        inquiry_free(inquiry);
}

void inquiry_free(struct inquiry *inquiry)
{
    json_decref(inquiry->attempts);
    json_decref(inquiry->found);
    inquiry->attempts = inquiry->found = NULL;
}
