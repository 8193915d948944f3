#include "validation/run/resume.h"

#include <sys/stat.h>

#include "validation/report/status.h"

/* What failed just before a device was given up failed because it was dead, and is run again. So
 * are the last errors of a run that was cut off, perhaps to reboot. */
bool resume_open(struct resume *resume, const char *path, struct problem *problem)
{
    struct reader reader;
    struct stat file;
    if (!stat(path, &file) && !S_ISREG(file.st_mode))
        return FAIL(problem, "--resume %s: it is not a plain file", path);
    const bool opened = reader_open(&reader, path, problem);
    *resume = (struct resume){path, json_incref(reader.run), .offset = reader.offset};
    struct resume alive = *resume, before_errors = *resume;
    bool gave_up = false, erring = false;
    for (json_t *record; opened && (record = reader_next(&reader, problem)); json_decref(record)) {
        gave_up |= json_object_get(record, "not_run") || json_object_get(record, "stopped");
        if (gave_up || !field_is(record, "type", "case"))
            continue;
        resume->cases = reader.cases;
        resume->offset = reader.offset;
        erring |= status_of(record) == STATUS_ERROR;
        if (status_passes(status_of(record)) && *text_field(record, "variant")) {
            alive = *resume;
            erring = false;
        }
        if (!erring)
            before_errors = *resume;
    }
    if (gave_up || !reader.summary)
        *resume = gave_up ? alive : before_errors;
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
        if (then == json_object_get(run, keys[i]) ||
            json_equal(then, json_object_get(run, keys[i])))
            continue;
        char value[256] = "none";
        if (then)
            json_dumpb(then, memset(value, 0, sizeof value), sizeof value - 1, JSON_ENCODE_ANY);
        return FAIL(problem, "--resume %s: it was made with another %s: %s", resume->path, keys[i],
                    value);
    }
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
