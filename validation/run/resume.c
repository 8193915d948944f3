#include "validation/run/resume.h"

#include <sys/stat.h>

#include "validation/report/view.h"
#include "validation/run/trial.h"

/* The failures that a report ends in, which are all alike if the device was dead. */
struct series {
    json_t *first; /* NULL if it ends in a pass */
    struct resume before, after_first;
};

static void follow(struct series *series, json_t *record, const struct resume *before,
                   const struct resume *after)
{
    const bool failed = json_object_get(record, "symptom");
    if (failed ? field_is(series->first, "symptom", text_field(record, "symptom"))
               : !status_passes(status_of(record)) || !*text_field(record, "variant"))
        return;
    json_decref(series->first);
    *series = (struct series){failed ? json_incref(record) : NULL, *before, *after};
}

/* What failed on a dead device is run again: the last failures of a run that ended early, and the
 * last errors of one that was cut off, perhaps to reboot. The first of them stands if it had a
 * device to run on, or a case that kills it would do so each time. */
bool resume_open(struct resume *resume, const char *path, struct problem *problem)
{
    struct reader reader;
    struct stat file;
    if (!stat(path, &file) && !S_ISREG(file.st_mode))
        return FAIL(problem, "--resume %s: it is not a plain file", path);
    const bool opened = reader_open(&reader, path, problem);
    *resume = (struct resume){path, json_incref(reader.run), .offset = reader.offset};
    struct series series = {0};
    bool gave_up = false;
    for (json_t *record; opened && (record = reader_next(&reader, problem)); json_decref(record)) {
        gave_up |= json_object_get(record, "not_run") || json_object_get(record, "stopped");
        if (gave_up || !field_is(record, "type", "case"))
            continue;
        const struct resume before = *resume;
        resume->cases = reader.cases;
        resume->offset = reader.offset;
        follow(&series, record, &before, resume);
    }
    if (series.first && (gave_up || (!reader.summary && field_is(series.first, "status", "error"))))
        *resume = strstr(text_field(series.first, "symptom"), step_name(STEP_OPENING))
                      ? series.before
                      : series.after_first;
    json_decref(series.first);
    const bool ok = opened && !reader.failed;
    reader_close(&reader);
    return ok || FAIL_AT(problem, "--resume");
}

bool resume_check(const struct resume *resume, const json_t *run, struct problem *problem)
{
    static const char *const keys[] = {"version", "backend",       "judge", "seed",
                                       "shard",   "build_options", "timed"};
    const json_t *device = json_object_get(resume->run, "device");
    if (!same_device(device, json_object_get(run, "device")))
        return FAIL(problem, "--resume %s: it is of another device or driver: %s (%s, driver %s)",
                    resume->path, text_field(device, "name"), text_field(device, "platform"),
                    text_field(device, "driver"));
    for (int i = 0; i < COUNT(keys); i++) {
        const json_t *then = json_object_get(resume->run, keys[i]);
        if (same_field_in(resume->run, run, keys[i]))
            continue;
        char value[256] = "none";
        if (then)
            json_dumpb(then, memset(value, 0, sizeof value), sizeof value - 1, JSON_ENCODE_ANY);
        return FAIL(problem, "--resume %s: it was made with another %s: %s", resume->path, keys[i],
                    value);
    }
    static const char *const flags[] = {"--repeat", "--baseline", "--no-skips", "--no-xpass"};
    for (int i = 0; json_object_get(resume->run, "arguments") && i < COUNT(flags); i++)
        if (!same_flag(resume->run, run, flags[i]))
            return FAIL(
                problem,
                "--resume %s: %s is not as it was, and the cases so far were judged without "
                "this one; leave it out",
                resume->path, flags[i]);
    return field_is(run, "selection", text_field(resume->run, "selection")) ||
           FAIL(problem, "--resume %s: it is of another selection of cases (%lld then, %lld now)",
                resume->path, integer_field(resume->run, "selected"),
                integer_field(run, "selected"));
}

bool resume_replay(const struct resume *resume, bool (*take)(void *user, json_t *record),
                   void *user, struct problem *problem)
{
    struct reader reader;
    bool ok = reader_open(&reader, resume->path, problem);
    while (ok && reader.cases < resume->cases) {
        json_t *record = reader_next(&reader, problem);
        if (!record)
            ok = FAIL(problem, "--resume %s: it changed while it was read", resume->path);
        else if (field_is(record, "type", "case"))
            ok = take(user, record);
        else
            json_decref(record);
    }
    reader_close(&reader);
    return ok;
}

void resume_free(struct resume *resume)
{
    json_decref(resume->run);
}
