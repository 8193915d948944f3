#include "validation/mutate/hints.h"

#include <stdlib.h>

#include "validation/report/reader.h"

/* A hint may have moved, and costs little if it is another line's. */
static char *key_of(const json_t *mutant, const char *status)
{
    return formatted("%s:%lld:%s", text_field(mutant, "file"),
                     strcmp(status, "killed") ? integer_field(mutant, "line") : 0,
                     text_field(mutant, "changed"));
}

/* Maps each mutant of this status to its case, or to null. */
static bool read_file(json_t *found, const char *path, const char *status, struct problem *problem)
{
    struct reader reader;
    bool ok = reader_open_mutants(&reader, path, problem);
    for (json_t *record = NULL; ok && (record = reader_next(&reader, problem));) {
        if (field_is(record, "status", status)) {
            char *key = key_of(record, status);
            json_t *line = json_object_get(record, "case");
            json_object_set(found, key, line ? line : json_null());
            free(key);
        }
        json_decref(record);
    }
    ok = ok && !reader.failed;
    reader_close(&reader);
    return ok;
}

static json_t *read_files(const struct words *paths, const char *status, struct problem *problem)
{
    json_t *found = must(json_object());
    for (int i = 0; i < paths->count; i++)
        if (!read_file(found, paths->at[i], status, problem)) {
            json_decref(found);
            return NULL;
        }
    return found;
}

json_t *hints_read(const struct words *paths, struct problem *problem)
{
    return read_files(paths, "killed", problem);
}

json_t *survivors_read(const struct words *paths, struct problem *problem)
{
    return read_files(paths, "survived", problem);
}

bool is_survivor(const json_t *survivors, const json_t *mutant)
{
    char *key = key_of(mutant, "survived");
    const bool found = json_object_get(survivors, key) != NULL;
    free(key);
    return found;
}

int hinted_witness(const json_t *hints, const struct survey *survey, const json_t *mutant)
{
    char *key = key_of(mutant, "killed");
    const char *line = text_field(hints, key);
    free(key);
    for (int i = 0; *line && i < survey->witness_count; i++)
        if (!strcmp(survey->witnesses[i].line, line))
            return i;
    return -1;
}
