#include "validation/report/shards.h"

#include <inttypes.h>
#include <stdlib.h>

#include "validation/report/reader.h"
#include "validation/report/view.h"
#include "validation/support/memory.h"
#include "validation/support/shell.h"

static bool read_shard(struct shard *shard, const char *path, struct spool *spool,
                       struct problem *problem)
{
    struct reader reader;
    const bool opened = reader_open(&reader, path, problem);
    for (json_t *record; opened && (record = reader_next(&reader, problem)); json_decref(record)) {
        struct chain *chain = field_is(record, "type", "case")    ? &shard->cases
                              : field_is(record, "type", "cause") ? &shard->causes
                                                                  : NULL;
        if (chain)
            spool_add(spool, chain, reader.latest, strlen(reader.latest));
    }
    shard->path = path;
    shard->run = json_incref(reader.run);
    shard->summary = json_incref(reader.summary);
    shard->number = reader.shard;
    shard->of = reader.shards;
    const bool ok = opened && !reader.failed;
    reader_close(&reader);
    return ok && spool_check(spool, problem);
}

bool shard_check_finished(const struct shard *shard, struct problem *problem)
{
    if (shard->summary)
        return true;
    struct text word;
    print_shell_word(text_open(&word), shard->path);
    problem_set(problem,
                "%s is cut off: it has %" PRId64 " of %lld cases, and no summary; to finish it, "
                "run twinop %s --resume %s",
                shard->path, shard->cases.count, integer_field(shard->run, "cases"),
                json_object_get(shard->run, "timed") ? "bench" : "validate", text_close(&word));
    free(word.chars);
    return false;
}

/* Shards on different devices are one run, as on a cluster of unlike machines, unless two of them
 * could not be: then each device has a run of its own. */
static bool has_run_for_each_device(const struct shards *shards)
{
    for (const struct shard *a = shards->at; a < shards->at + shards->count; a++)
        for (const struct shard *b = shards->at; b < a; b++)
            if ((a->number == b->number || a->of != b->of) &&
                !same_device(shard_device(a), shard_device(b)))
                return true;
    return false;
}

static void group_by_device(struct shards *shards)
{
    for (struct shard *shard = shards->at + 1; shard < shards->at + shards->count; shard++) {
        const struct shard *like = shards->at;
        while (!same_device(shard_device(like), shard_device(shard)))
            like++;
        shard->group = like == shard ? shards->run_count++ : like->group;
    }
}

static int by_group_and_number(const void *left, const void *right)
{
    const struct shard *a = left, *b = right;
    return a->group != b->group     ? a->group - b->group
           : a->number != b->number ? (int)(a->number - b->number)
                                    : strcmp(a->path, b->path);
}

static char *setting_of(const struct shard *shard, const char *key)
{
    const json_t *value = json_object_get(shard->run, key);
    return must(value ? json_dumps(value, JSON_ENCODE_ANY) : strdup("none"));
}

/* Another seed is another selection too, so the selection is named last. */
static bool check_alike(const struct shard *first, const struct shard *shard,
                        struct problem *problem)
{
    static const char *const keys[] = {"version", "backend",       "judge",     "seed",
                                       "timed",   "build_options", "selection", "selected"};
    bool ok = true;
    for (int i = 0; ok && i < COUNT(keys); i++) {
        char *expected = setting_of(first, keys[i]), *found = setting_of(shard, keys[i]);
        ok = same_field_in(first->run, shard->run, keys[i]) ||
             FAIL(problem, "%s and %s are of different runs: their %s is %.200s and %.200s",
                  first->path, shard->path, keys[i], expected, found);
        free(expected);
        free(found);
    }
    return ok &&
           (same_flag(first->run, shard->run, "--repeat") ||
            FAIL(problem, "%s and %s are of different runs: their --repeat differs", first->path,
                 shard->path)) &&
           (first->of == shard->of ||
            FAIL(problem, "%s and %s are of different runs: they are shards %s and %s", first->path,
                 shard->path, text_field(first->run, "shard"), text_field(shard->run, "shard")));
}

/* A shard past the last case is empty, and has no report. */
static bool check_none_missing(const struct whole_run *run, struct problem *problem)
{
    const struct shard *first = run->shards;
    const int64_t selected = integer_field(first->run, "selected"),
                  end = (selected < first->of ? selected : first->of) + 1;
    struct text gaps;
    int64_t due = 1, missing = 0;
    text_open(&gaps);
    for (int i = 0; i <= run->count && due < end; i++) {
        const int64_t found = i < run->count && first[i].number < end ? first[i].number : end;
        if (found > due)
            fprintf(gaps.stream, "%s%" PRId64, missing ? ", " : "", due);
        if (found > due + 1)
            fprintf(gaps.stream, " to %" PRId64, found - 1);
        missing += found - due;
        due = found + 1;
    }
    text_close(&gaps);
    if (missing)
        problem_set(problem, "the run of %s is missing shard%s %.1000s of %" PRId64, first->path,
                    plural(missing), gaps.chars, first->of);
    free(gaps.chars);
    return !missing;
}

static bool check_whole(const struct whole_run *run, struct problem *problem)
{
    for (const struct shard *shard = run->shards + 1; shard < run->shards + run->count; shard++) {
        if (!check_alike(run->shards, shard, problem))
            return false;
        if (shard->number == shard[-1].number)
            return FAIL(problem, "shard %s is given twice, in %s and %s%s",
                        text_field(shard->run, "shard"), shard[-1].path, shard->path,
                        shard->of == 1 ? "; to compare two runs on one device, use --against" : "");
    }
    return check_none_missing(run, problem);
}

static bool sort_into_runs(struct shards *shards, struct problem *problem)
{
    shards->run_count = 1;
    if (has_run_for_each_device(shards))
        group_by_device(shards);
    qsort(shards->at, (size_t)shards->count, sizeof *shards->at, by_group_and_number);
    shards->runs = zeroed((size_t)shards->run_count, sizeof *shards->runs);
    for (int i = shards->count - 1; i >= 0; i--) {
        struct whole_run *run = &shards->runs[shards->at[i].group];
        *run = (struct whole_run){&shards->spool, &shards->at[i], run->count + 1};
    }
    for (const struct whole_run *run = shards->runs; run < shards->runs + shards->run_count;
         run++) {
        if (check_whole(run, problem))
            continue;
        char *device = device_title(shard_device(run->shards));
        if (shards->run_count > 1)
            problem_append(problem,
                           "\nthe files overlap, so each device is taken to have a whole run; this "
                           "one is on %s",
                           device);
        free(device);
        return false;
    }
    return true;
}

bool shards_read(struct shards *shards, const char *const paths[], int count, bool allow_unfinished,
                 struct problem *problem)
{
    shards->at = zeroed((size_t)count, sizeof *shards->at);
    shards->count = count;
    for (int i = 0; i < count; i++) {
        struct shard *shard = &shards->at[i];
        if (!read_shard(shard, paths[i], &shards->spool, problem))
            return false;
        if (!(allow_unfinished && count == 1 && shard->of == 1) &&
            !shard_check_finished(shard, problem))
            return false;
    }
    return sort_into_runs(shards, problem);
}

void shards_free(struct shards *shards)
{
    for (int i = 0; i < shards->count; i++) {
        json_decref(shards->at[i].run);
        json_decref(shards->at[i].summary);
    }
    free(shards->at);
    free(shards->runs);
    spool_close(&shards->spool);
}
