/* The cases of both runs are dealt into bins by a hash of their line, so that only one bin need be
 * in memory, whatever their order and number. */
#include "validation/report/compare.h"

#include <math.h>
#include <stdlib.h>

#include "validation/report/merge.h"
#include "validation/support/memory.h"
#include "validation/support/random.h"

enum { BIN_BYTES = 4 << 20 }; /* of the reports' text */

enum change { BROKE, DIFFERS, MENDED, SKIPPED, ADDED, DROPPED, SLOWER, FASTER, UNCHANGED };

static const char *const change_names[] = {"broke", "differs", "mended", "skipped",
                                           "added", "dropped", "slower", "faster"};

/* What a run did with a case. A line that stands twice in a run counts as its worse result. */
struct result {
    enum { ABSENT, NOT_RUN, PASSED, KNOWN, FAILED } rank;
    enum status status;
    uint64_t failed_as, symptom; /* hashes; reports of the first release have no symptom */
    double seconds, spread;      /* 0 unless it was timed */
};

struct entry {
    struct result result;
    bool is_old;
    char line[];
};

struct comparison {
    const struct whole_run *old;
    struct spool spool;
    struct chain changes[UNCHANGED];
    size_t bin_count;
    struct chain bins[];
};

struct comparison *comparison_new(const struct whole_run *old, const struct whole_run *run)
{
    const size_t bin_count = (size_t)((old->spool->size + run->spool->size) / BIN_BYTES) + 1;
    struct comparison *comparison =
        zeroed(1, sizeof *comparison + bin_count * sizeof *comparison->bins);
    comparison->old = old;
    comparison->bin_count = bin_count;
    return comparison;
}

static uint64_t hash_of(const char *text)
{
    return *text ? random_fold(0, text, strlen(text)) : 0;
}

static struct result result_of(const json_t *record)
{
    const enum status status = status_of(record);
    return (struct result){
        status == STATUS_SKIP    ? NOT_RUN
        : status == STATUS_XFAIL ? KNOWN
        : status_passes(status)  ? PASSED
                                 : FAILED,
        status,
        hash_of(text_field(record, status == STATUS_XFAIL ? "failed_as" : "status")),
        hash_of(text_field(record, "symptom")),
        number_field(record, "seconds"),
        number_field(record, "spread")};
}

static void deal(struct comparison *comparison, const json_t *record, bool is_old)
{
    const char *line = text_field(record, "case");
    const size_t length = strlen(line);
    struct entry *entry = zeroed(1, sizeof *entry + length + 1);
    entry->result = result_of(record);
    entry->is_old = is_old;
    memcpy(entry->line, line, length + 1);
    spool_add(&comparison->spool, &comparison->bins[hash_of(line) % comparison->bin_count], entry,
              sizeof *entry + length);
    free(entry);
}

void comparison_add(struct comparison *comparison, const json_t *record)
{
    deal(comparison, record, false);
}

static bool add_old(void *comparison, json_t *record)
{
    deal(comparison, record, true);
    return true;
}

/* A whole run is off by more than its rounds show, and a timer has ticks. */
static enum change change_of_speed(const struct result *was, const struct result *now)
{
    const double drift = 0.05, tick = 1e-6;
    const double noise = 1 + drift + fabs(was->spread) + fabs(now->spread);
    if (was->seconds <= 0 || now->seconds <= 0)
        return UNCHANGED;
    return now->seconds > was->seconds * noise + tick   ? SLOWER
           : was->seconds > now->seconds * noise + tick ? FASTER
                                                        : UNCHANGED;
}

/* A baseline excuses a failure that had no result before, but not one that passed. */
static enum change change_of(const struct result *was, const struct result *now)
{
    if (now->rank == ABSENT)
        return DROPPED;
    if (was->rank < PASSED)
        return now->rank == FAILED                          ? BROKE
               : now->rank > NOT_RUN || was->rank == ABSENT ? ADDED
                                                            : UNCHANGED;
    if (now->rank == NOT_RUN)
        return SKIPPED;
    if (was->rank == PASSED)
        return now->rank == PASSED ? change_of_speed(was, now) : BROKE;
    if (now->rank == PASSED)
        return MENDED;
    return was->failed_as != now->failed_as ||
                   (was->symptom && now->symptom && was->symptom != now->symptom)
               ? DIFFERS
               : UNCHANGED;
}

static void note_change(struct comparison *comparison, const char *line, const struct result *was,
                        const struct result *now)
{
    const enum change change = change_of(was, now);
    if (change == UNCHANGED)
        return;
    json_t *record = must(json_pack(
        "{ss ss ss ss% ss* ss*}", "type", "change", "change", change_names[change], "case", line,
        "op", line, strcspn(line, " "), "was", was->rank ? status_name(was->status) : NULL, "now",
        now->rank ? status_name(now->status) : NULL));
    if (change == SLOWER || change == FASTER)
        json_object_update_new(
            record, json_pack("{sf sf}", "was_seconds", was->seconds, "now_seconds", now->seconds));
    char *text = must(json_dumps(record, JSON_COMPACT));
    spool_add(&comparison->spool, &comparison->changes[change], text, strlen(text));
    free(text);
    json_decref(record);
}

static void compare_bin(struct comparison *comparison, struct chain *bin)
{
    struct pair {
        struct result was, now;
    } *pairs = zeroed((size_t)bin->count + 1, sizeof *pairs);
    json_t *places = must(json_object()), *place = NULL;
    for (const struct entry *entry; (entry = spool_take(&comparison->spool, bin));) {
        if (!json_object_get(places, entry->line))
            json_object_set_new(places, entry->line,
                                json_integer((json_int_t)json_object_size(places)));
        struct pair *pair = &pairs[integer_field(places, entry->line)];
        struct result *result = entry->is_old ? &pair->was : &pair->now;
        if (entry->result.rank > result->rank ||
            (entry->result.rank == result->rank && entry->result.seconds > result->seconds))
            *result = entry->result;
    }
    const char *line = NULL;
    json_object_foreach (places, line, place) {
        const struct pair *pair = &pairs[json_integer_value(place)];
        note_change(comparison, line, &pair->was, &pair->now);
    }
    json_decref(places);
    free(pairs);
}

bool comparison_finish(struct comparison *comparison, bool (*visit)(void *user, json_t *record),
                       void *user, struct problem *problem)
{
    bool ok = merge_cases(comparison->old, add_old, comparison, problem);
    for (size_t i = 0; ok && i < comparison->bin_count; i++)
        compare_bin(comparison, &comparison->bins[i]);
    for (enum change change = 0; change < UNCHANGED; change++) {
        struct chain left = comparison->changes[change];
        for (json_t *record; ok && (record = spool_take_record(&comparison->spool, &left));
             json_decref(record))
            ok = visit(user, record);
    }
    return ok && spool_check(&comparison->spool, problem);
}

int64_t comparison_broken(const struct comparison *comparison)
{
    return comparison->changes[BROKE].count;
}

void comparison_free(struct comparison *comparison)
{
    if (comparison)
        spool_close(&comparison->spool);
    free(comparison);
}
