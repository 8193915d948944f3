#include "tests/reports/samples.h"

#include <stdlib.h>

#include "validation/support/memory.h"

static void write_record(FILE *file, json_t *record, const char *fields)
{
    if (fields)
        ck_assert_int_eq(json_object_update_new(record, json_loads(fields, 0, NULL)), 0);
    ck_assert_int_eq(json_dumpf(record, file, JSON_COMPACT), 0);
    fputc('\n', file);
    json_decref(record);
}

static json_t *make_case(int index, int number, char *word)
{
    const char *status = strsep(&word, ":"), *op = number % 3 ? "copy" : "cast";
    json_t *record = must(json_pack("{ss si so ss ss ss}", "type", "case", "index", index, "case",
                                    json_sprintf("%s dtype=f32%s shape=%d seed=0 gen=1", op,
                                                 number % 3 ? "" : " y.dtype=f16", number),
                                    "op", op, "status", status, "variant", "cpu"));
    if (strcmp(status, "pass") != 0)
        json_object_set_new(record, "reason", json_sprintf("why %s", word ? word : status));
    if (word)
        json_object_set_new(record, "symptom", json_string(word));
    if (!strcmp(status, "xfail") || !strcmp(status, "flaky"))
        json_object_set_new(record, "failed_as", json_string("fail"));
    return record;
}

void write_sample(const char *path, const struct sample *sample)
{
    const int shard = sample->shard ? sample->shard : 1,
              shards = sample->shards ? sample->shards : 1;
    char *words = must(strdup(sample->statuses)), *rest = words;
    struct text cases;
    int selected = 0, in_shard = 0;
    text_open(&cases);
    for (char *word; (word = strsep(&rest, " ")); selected++)
        if (selected % shards == shard - 1) {
            write_record(cases.stream, make_case(selected, sample->first + selected + 1, word),
                         sample->each_case);
            in_shard++;
        }
    FILE *file = must(fopen(path, "w"));
    write_record(file,
                 json_pack("{ss si ss s{ss ss ss} ss si so ss si si ss}", "type", "run", "format",
                           1, "version", "1", "device", "name",
                           sample->device ? sample->device : "A", "platform", "P", "driver", "1.0",
                           "judge", "strict", "seed", 0, "shard",
                           json_sprintf("%d/%d", shard, shards), "selection", "00", "selected",
                           selected, "cases", in_shard, "build_options", ""),
                 sample->run);
    fprintf(file, "%s%s", text_close(&cases), sample->before_summary ? sample->before_summary : "");
    if (!sample->unfinished)
        write_record(file,
                     json_pack("{ss si sf}", "type", "summary", "total", in_shard, "seconds", 1.5),
                     sample->summary);
    ck_assert_int_eq(fclose(file), 0);
    free(cases.chars);
    free(words);
}

const char *column_of(const char *path, const char *type, const char *key)
{
    static struct text column;
    free(column.chars);
    text_open(&column);
    const json_t *records = records_of(path);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i), *value = json_object_get(record, key);
        if (!field_is(record, "type", type))
            continue;
        if (json_is_string(value) || !value)
            fputs(value ? json_string_value(value) : "-", column.stream);
        else
            json_dumpf(value, column.stream, JSON_ENCODE_ANY | JSON_COMPACT);
        fputc(' ', column.stream);
    }
    return text_close(&column);
}

void assert_xpath(const char *path, const char *expression, const char *expected)
{
    char *script = formatted("printf %%s \"$(xmllint --xpath 'string(%s)' %s || echo malformed)\"",
                             expression, path);
    shell(0, script);
    ck_assert_msg(!strcmp(out, expected), "%s is \"%.600s\" in place of \"%s\" %.600s", expression,
                  out, expected, err);
    free(script);
}
