#include "validation/report/status.h"

#include <string.h>

#include "validation/support/memory.h"

const char *const status_names[] = {"pass",  "fail",  "crash", "timeout", "error",
                                    "flaky", "xfail", "xpass", "skip",    NULL};

enum status status_of(const json_t *record)
{
    const char *name = text_field(record, "status");
    for (enum status status = 0; status < STATUS_COUNT; status++)
        if (!strcmp(name, status_names[status]))
            return status;
    return STATUS_ERROR;
}

void status_change(json_t *record, enum status status, json_t *reason)
{
    if (status_fails(status_of(record))) {
        json_object_set(record, "failed_as", json_object_get(record, "status"));
        if (!json_object_get(record, "failure"))
            json_object_set(record, "failure", json_object_get(record, "reason"));
    }
    json_object_set_new(record, "status", json_string(status_name(status)));
    json_object_set_new(record, "reason", reason);
}

void tally_add(struct tally *tally, const json_t *record)
{
    const enum status status = status_of(record);
    tally->counts[status]++;
    tally->total++;
    tally->failed += status_fails(status);
    tally->weak += json_is_true(json_object_get(record, "weak"));
    if (__builtin_add_overflow(tally->unjudged, integer_field(record, "unjudged"),
                               &tally->unjudged))
        tally->unjudged = INT64_MAX;
    tally->sampled += integer_field(record, "sampled") > 0;
    tally->misfits += field_is(record, "symptom", KERNEL_MISFIT);
    tally->on_device += status != STATUS_SKIP && *text_field(record, "variant");
}

json_t *tally_summary(const struct tally *tally, double seconds)
{
    json_t *record =
        must(json_pack("{ss sI}", "type", "summary", "total", (json_int_t)tally->total));
    for (enum status status = 0; status < STATUS_COUNT; status++)
        json_object_set_new(record, status_name(status), json_integer(tally->counts[status]));
    json_object_update_new(record,
                           json_pack("{sI sI sf}", "weak", (json_int_t)tally->weak, "unjudged",
                                     (json_int_t)tally->unjudged, "seconds", seconds));
    if (tally->sampled)
        json_object_set_new(record, "sampled", json_integer(tally->sampled));
    if (tally->misfits)
        json_object_set_new(record, "misfits", json_integer(tally->misfits));
    return record;
}
