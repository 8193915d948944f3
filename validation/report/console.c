/* What a person reads: the device, each failure and timing, and a summary. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "validation/report/outcome.h"
#include "validation/report/progress.h"
#include "validation/report/view.h"
#include "validation/support/memory.h"

/* Past these, a failure gets two lines, and a weak case or a new reason to skip only a count. */
enum { FULL_FAILURES = 20, LISTED = 10 };

static const char red[] = "31", green[] = "32", yellow[] = "33";

static void print_coloured(FILE *stream, const char *colour, const char *word)
{
    const char *no_colour = getenv("NO_COLOR");
    if (isatty(fileno(stream)) && !(no_colour && *no_colour))
        fprintf(stream, "\033[%sm%s\033[0m", colour, word);
    else
        fputs(word, stream);
}

static long long count_up(json_t *counts, const char *key)
{
    const long long count = integer_field(counts, key) + 1;
    json_object_set_new(counts, key, json_integer(count));
    return count;
}

static void write_run(FILE *stream, json_t *memory, const json_t *record)
{
    const json_t *device = json_object_get(record, "device");
    const char *const pieces[] = {
        "device: ",  text_field(device, "name"),   " (", text_field(device, "platform"),
        ", driver ", text_field(device, "driver"), ")"};
    for (int i = 0; i < COUNT(pieces); i++)
        print_one_line(stream, pieces[i]);
    fprintf(stream, "\njudge: %s, seed: %lld, cases: %lld\n", text_field(record, "judge"),
            integer_field(record, "seed"), integer_field(record, "cases"));
    json_object_set_new(memory, "skips", json_object());
    json_object_set_new(memory, "variants", json_object());
}

static void write_failure(FILE *stream, json_t *memory, const json_t *record)
{
    progress_clear();
    print_coloured(stream, red,
                   field_is(record, "status", "fail")    ? "FAIL"
                   : field_is(record, "status", "error") ? "ERROR"
                                                         : text_field(record, "status"));
    fprintf(stream, " %s\n", text_field(record, "case"));
    if (count_up(memory, "failures") <= FULL_FAILURES) {
        print_case_details(stream, "  ", record);
        return;
    }
    fputs("  ", stream);
    print_one_line(stream, text_field(record, "reason"));
    fputc('\n', stream);
}

static void write_timing(FILE *stream, json_t *memory, const json_t *record)
{
    progress_clear();
    if (count_up(memory, "timings") == 1)
        fprintf(stream, "%12s %9s %8s  %-8s  %s\n", "microseconds", "GB/s", "of_copy", "variant",
                "case");
    fprintf(stream, "%12.1f %9.1f %8.2f  %-8s  %s\n", number_field(record, "seconds") * 1e6,
            number_field(record, "gbps"), number_field(record, "of_copy"),
            text_field(record, "variant"), text_field(record, "case"));
}

static void count_variants(json_t *counts, const json_t *record)
{
    char *names = must(strdup(text_field(record, "variant"))), *rest = NULL;
    for (char *name = strtok_r(names, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        count_up(counts, name);
    free(names);
}

/* A pass with no kernel, or with a variant that the device cannot take, shows here. */
static void write_variants(FILE *stream, json_t *counts)
{
    const char *name = NULL, *separator = " ";
    json_t *count = NULL;
    fputs(json_object_size(counts) ? "passed on the device:" : "passed on the device: none",
          stream);
    json_object_foreach (counts, name, count) {
        fprintf(stream, "%s%s %lld", separator, name, json_integer_value(count));
        separator = ", ";
    }
    fputc('\n', stream);
}

static void write_case(FILE *stream, json_t *memory, const json_t *record)
{
    const char *status = text_field(record, "status"), *reason = text_field(record, "reason");
    json_t *skips = json_object_get(memory, "skips");
    if (!strcmp(status, "skip"))
        count_up(skips, json_object_size(skips) < LISTED || json_object_get(skips, reason)
                            ? reason
                            : "other reasons");
    else if (strcmp(status, "pass") != 0)
        write_failure(stream, memory, record);
    else if (json_object_get(record, "seconds"))
        write_timing(stream, memory, record);
    if (!strcmp(status, "pass"))
        count_variants(json_object_get(memory, "variants"), record);
    if (json_object_get(record, "weak") && count_up(memory, "weak") <= LISTED) {
        progress_clear();
        print_coloured(stream, yellow, "WEAK");
        fprintf(stream, " %s\n", text_field(record, "case"));
    }
}

static const char *plural(long long count)
{
    return count == 1 ? "" : "s";
}

static void write_summary(FILE *stream, json_t *memory, const json_t *record)
{
    const char *reason = NULL;
    json_t *count = NULL;
    progress_clear();
    json_object_foreach (json_object_get(memory, "skips"), reason, count) {
        fprintf(stream, "skipped %lld: ", json_integer_value(count));
        print_one_line(stream, reason);
        fputc('\n', stream);
    }
    write_variants(stream, json_object_get(memory, "variants"));
    const long long weak = integer_field(record, "weak"),
                    unjudged = integer_field(record, "unjudged"),
                    total = integer_field(record, "total");
    if (weak)
        fprintf(stream, "weak: %lld case%s would pass with a constant output\n", weak,
                plural(weak));
    if (unjudged)
        fprintf(stream, "unjudged: %lld element%s with no finite error bound\n", unjudged,
                plural(unjudged));
    fprintf(stream, "%lld case%s in %.1f s:", total, plural(total),
            number_field(record, "seconds"));
    for (enum status status = 0; status < STATUS_COUNT; status++) {
        const long long number = integer_field(record, status_name(status));
        if (!number && status > STATUS_FAIL)
            continue;
        fprintf(stream, "%s %lld ", status ? "," : "", number);
        print_coloured(stream,
                       !number                ? "0"
                       : status_fails(status) ? red
                       : status               ? yellow
                                              : green,
                       status_name(status));
    }
    fputc('\n', stream);
}

void console_write(FILE *stream, json_t *memory, const json_t *record)
{
    const char *type = text_field(record, "type");
    if (!strcmp(type, "cause"))
        return;
    (!strcmp(type, "run")    ? write_run
     : !strcmp(type, "case") ? write_case
                             : write_summary)(stream, memory, record);
}
