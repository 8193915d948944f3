#include "validation/mutate/score.h"

#include <stdlib.h>

#include "validation/mutate/mutants.h"
#include "validation/report/progress.h"

double score_of(const json_t *counts)
{
    const double killed = number_field(counts, "killed");
    return floor(1000 * killed / (killed + number_field(counts, "survived"))) / 10;
}

void print_mutant(FILE *stream, const char *word, const json_t *record)
{
    print_line(stream, "%s%s:%lld:%lld: %s: `%s` to `%s`", word, text_field(record, "file"),
               integer_field(record, "line"), integer_field(record, "column"),
               text_field(record, "kind"), text_field(record, "before"),
               text_field(record, "after"));
}

static void write_survivor(FILE *stream, const json_t *record)
{
    print_mutant(stream, "SURVIVED ", record);
    print_line(stream, "    %s", text_field(record, "changed"));
    if (json_object_get(record, "reason"))
        print_lines(stream, "  ", "", text_field(record, "reason"));
    if (integer_field(record, "cases_run") < integer_field(record, "cases_reaching"))
        print_line(stream, "  --max-cases stopped it after %lld of %lld cases",
                   integer_field(record, "cases_run"), integer_field(record, "cases_reaching"));
}

static void write_summary(FILE *stream, const json_t *survivors, const json_t *summary)
{
    const size_t count = json_array_size(survivors);
    const json_t **sorted = zeroed(count + 1, sizeof(json_t *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = json_array_get(survivors, i);
    qsort((void *)sorted, count, sizeof(json_t *), compare_places);
    progress_clear();
    for (size_t i = 0; i < count; i++)
        write_survivor(stream, sorted[i]);
    free((void *)sorted);
    const long long killed = integer_field(summary, "killed"),
                    total = integer_field(summary, "total");
    print_line(stream,
               "%lld mutant%s: %lld killed, %zu survived, %lld invalid, %lld unreached, in %.0f s",
               total, plural(total), killed, count, integer_field(summary, "invalid"),
               integer_field(summary, "unreached"), number_field(summary, "seconds"));
    if (integer_field(summary, "timed_out"))
        print_line(stream, "killed by their time, as endless or over ten times slower: %lld",
                   integer_field(summary, "timed_out"));
    if (killed || count)
        print_line(stream, "score: %.1f%% (%lld of %lld)", score_of(summary), killed,
                   killed + (long long)count);
}

void score_write(FILE *stream, json_t *memory, const json_t *record)
{
    if (field_is(record, "type", "run")) {
        json_object_set_new(memory, "survivors", json_array());
        print_devices(stream, "", record);
        fprintf(stream, "judge: %s, seed: %lld, cases: %lld, programs: %lld, mutants: %lld",
                text_field(record, "judge"), integer_field(record, "seed"),
                integer_field(record, "selected"), integer_field(record, "programs"),
                integer_field(record, "mutants"));
        if (integer_field(record, "sampled_from"))
            fprintf(stream, " of %lld that are reached", integer_field(record, "sampled_from"));
        fputc('\n', stream);
        if (integer_field(record, "excused"))
            print_line(stream, "known failures, left out: %lld", integer_field(record, "excused"));
    } else if (field_is(record, "status", "survived")) {
        json_array_append_new(json_object_get(memory, "survivors"), json_deep_copy(record));
    } else if (field_is(record, "type", "summary")) {
        write_summary(stream, json_object_get(memory, "survivors"), record);
    }
}
