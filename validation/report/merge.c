#include "validation/report/merge.h"

#include <math.h>
#include <stdlib.h>

#include "validation/report/view.h"
#include "validation/support/memory.h"

static bool holds(const json_t *array, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), value))
            return true;
    return false;
}

static void add_once(json_t *array, json_t *value)
{
    if (value && !holds(array, value))
        json_array_append(array, value);
}

/* Takes the array over. */
static void set_unless_empty(json_t *record, const char *key, json_t *array)
{
    if (json_array_size(array))
        json_object_set(record, key, array);
    json_decref(array);
}

static void extend_field(json_t *record, const char *key, const char *separator, const char *text)
{
    const char *old = text_field(record, key);
    json_object_set_new(record, key, json_sprintf("%s%s%s", old, *old ? separator : "", text));
}

bool merge_is_mixed(const struct whole_run *run)
{
    for (int i = 1; i < run->count; i++)
        if (!same_device(shard_device(run->shards), shard_device(&run->shards[i])))
            return true;
    return false;
}

static json_t *list_devices(const struct whole_run *run)
{
    json_t *devices = must(json_array());
    for (const struct shard *shard = run->shards; shard < run->shards + run->count; shard++) {
        size_t place = 0;
        while (place < json_array_size(devices) &&
               !same_device(json_array_get(devices, place), shard_device(shard)))
            place++;
        if (place == json_array_size(devices))
            json_array_append_new(devices, json_deep_copy(shard_device(shard)));
        extend_field(json_array_get(devices, place), "shards", " ",
                     text_field(shard->run, "shard"));
    }
    return devices;
}

/* "A + B", so that a reader that knows only `device` cannot credit the run to one of them. */
static json_t *join_devices(const json_t *devices)
{
    static const char *const keys[] = {"name", "platform", "driver", "version", "kind"};
    json_t *joined = must(json_object());
    for (int k = 0; k < COUNT(keys); k++)
        for (size_t i = 0; i < json_array_size(devices); i++) {
            const char *text = text_field(json_array_get(devices, i), keys[k]);
            size_t first = 0;
            while (!field_is(json_array_get(devices, first), keys[k], text))
                first++;
            if (first == i)
                extend_field(joined, keys[k], " + ", text);
        }
    return joined;
}

static void add_flag(json_t *arguments, const struct whole_run *run, const char *flag, bool wanted)
{
    json_t *word = must(json_string(flag));
    for (int i = 0; i < run->count; i++)
        wanted |= run_has_flag(run->shards[i].run, flag);
    if (wanted)
        add_once(arguments, word);
    json_decref(word);
}

static json_t *arguments_but_shard(const json_t *record)
{
    static const char shard[] = "--shard=";
    json_t *kept = must(json_array()), *argument = NULL;
    size_t i = 0;
    json_array_foreach (json_object_get(record, "arguments"), i, argument)
        if (json_is_string(argument) &&
            strncmp(json_string_value(argument), shard, sizeof shard - 1) != 0)
            json_array_append(kept, argument);
    return kept;
}

static json_t *all_broken_drivers(const struct whole_run *run)
{
    json_t *all = must(json_array()), *driver = NULL;
    size_t i = 0;
    for (const struct shard *shard = run->shards; shard < run->shards + run->count; shard++)
        json_array_foreach (json_object_get(shard->run, "broken_drivers"), i, driver)
            add_once(all, driver);
    return all;
}

json_t *merge_run_record(const struct whole_run *run, bool no_skips, bool no_xpass)
{
    json_t *record = must(json_copy(run->shards->run)), *arguments = arguments_but_shard(record);
    add_flag(arguments, run, "--no-skips", no_skips);
    add_flag(arguments, run, "--no-xpass", no_xpass);
    json_object_set_new(record, "arguments", arguments);
    json_object_set_new(record, "shard", json_string("1/1"));
    json_object_set(record, "cases", json_object_get(record, "selected"));
    set_unless_empty(record, "broken_drivers", all_broken_drivers(run));
    if (merge_is_mixed(run)) {
        json_t *devices = list_devices(run);
        json_object_set_new(record, "device", join_devices(devices));
        json_object_set_new(record, "devices", devices);
    }
    return record;
}

/* Shard I holds every Nth case from the Ith, as the reader has checked, so they take turns. */
bool merge_cases(const struct whole_run *run, bool (*visit)(void *user, json_t *record), void *user,
                 struct problem *problem)
{
    const bool mixed = merge_is_mixed(run);
    struct chain *left = zeroed((size_t)run->count, sizeof *left);
    for (int i = 0; i < run->count; i++)
        left[i] = run->shards[i].cases;
    bool ok = true;
    json_t *record = NULL;
    for (int turn = 0; ok && (record = spool_take_record(run->spool, &left[turn]));
         turn = (turn + 1) % run->count) {
        if (mixed)
            json_object_set_new(record, "device",
                                json_taking(device_title(shard_device(&run->shards[turn]))));
        ok = visit(user, record);
        json_decref(record);
    }
    free(left);
    return ok && spool_check(run->spool, problem);
}

static bool could_own(const json_t *cause, const json_t *old)
{
    return field_is(cause, "symptom", text_field(old, "symptom")) &&
           holds(json_object_get(cause, "ops"),
                 json_object_get(json_object_get(old, "example"), "op"));
}

/* The cause that has the case from which a shard's was shrunk, or NULL if that is not certain. */
static json_t *owner_of(const json_t *causes, const json_t *old)
{
    const char *line = text_field(json_object_get(old, "example"), "case");
    json_t *cause = NULL, *candidate = NULL;
    size_t i = 0, candidates = 0;
    json_array_foreach (causes, i, cause) {
        if (!field_is(cause, "status", text_field(old, "status")))
            continue;
        if (field_is(json_object_get(cause, "example"), "case", line))
            return cause;
        if (!could_own(cause, old))
            continue;
        candidate = cause;
        candidates++;
    }
    return candidates == 1 ? candidate : NULL;
}

static int worth_of(const json_t *cause)
{
    const json_t *shrunk = json_object_get(cause, "shrunk");
    return shrunk ? 2 + json_is_true(json_object_get(shrunk, "least"))
                  : json_object_get(cause, "repro") != NULL;
}

void merge_shrunk_cases(const struct whole_run *run, json_t *causes)
{
    const bool mixed = merge_is_mixed(run);
    for (const struct shard *shard = run->shards; shard < run->shards + run->count; shard++) {
        struct chain left = shard->causes;
        for (json_t *old; (old = spool_take_record(run->spool, &left)); json_decref(old)) {
            json_t *cause = owner_of(causes, old), *shrunk = json_object_get(old, "shrunk");
            if (!cause || worth_of(old) <= worth_of(cause))
                continue;
            if (mixed)
                json_object_set_new(shrunk, "device",
                                    json_taking(device_title(shard_device(shard))));
            json_object_del(cause, "repro");
            json_object_update_new(cause, json_pack("{sO* sO*}", "shrunk", shrunk, "repro",
                                                    json_object_get(old, "repro")));
        }
    }
}

json_t *merge_summary(const struct whole_run *run, const struct tally *tally)
{
    enum { MOST_FINDINGS = 3 };
    const struct shard *const end = run->shards + run->count;
    double seconds = 0;
    for (const struct shard *shard = run->shards; shard < end; shard++)
        seconds += number_field(shard->summary, "seconds");
    json_t *summary = tally_summary(tally, isfinite(seconds) ? seconds : 0);
    int stopped = 0;
    for (const struct shard *shard = run->shards; shard < end; shard++) {
        const char *finding = json_string_value(json_object_get(shard->summary, "stopped"));
        json_object_set(summary, "unloading", json_object_get(shard->summary, "unloading"));
        if (!finding || ++stopped > MOST_FINDINGS)
            continue;
        if (shard->of > 1) {
            extend_field(summary, "stopped", "\n", "shard");
            extend_field(summary, "stopped", " ", text_field(shard->run, "shard"));
        }
        extend_field(summary, "stopped", ": ", finding);
    }
    if (stopped > MOST_FINDINGS)
        json_object_set_new(summary, "stopped",
                            json_sprintf("%s\nand %d more shards", text_field(summary, "stopped"),
                                         stopped - MOST_FINDINGS));
    return summary;
}
