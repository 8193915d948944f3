#include "validation/mutate/hints.h"

#include <stdlib.h>

#include "validation/report/reader.h"

static char *key_of(const json_t *mutant)
{
    return formatted("%s:%s", text_field(mutant, "file"), text_field(mutant, "changed"));
}

static bool read_file(json_t *hints, const char *path, struct problem *problem)
{
    struct reader reader;
    bool ok = reader_open_mutants(&reader, path, problem);
    for (json_t *record = NULL; ok && (record = reader_next(&reader, problem));) {
        char *key = key_of(record);
        if (field_is(record, "status", "killed"))
            json_object_set(hints, key, json_object_get(record, "case"));
        free(key);
        json_decref(record);
    }
    ok = ok && !reader.failed;
    reader_close(&reader);
    return ok;
}

json_t *hints_read(const struct words *paths, struct problem *problem)
{
    json_t *hints = must(json_object());
    for (int i = 0; i < paths->count; i++)
        if (!read_file(hints, paths->at[i], problem)) {
            json_decref(hints);
            return NULL;
        }
    return hints;
}

int hinted_witness(const json_t *hints, const struct survey *survey, const json_t *mutant)
{
    char *key = key_of(mutant);
    const char *line = text_field(hints, key);
    free(key);
    for (int i = 0; *line && i < survey->witness_count; i++)
        if (!strcmp(survey->witnesses[i].line, line))
            return i;
    return -1;
}
