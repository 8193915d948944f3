/* What a person reads: the device, the first failures, the causes of all, and a summary. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "validation/report/progress.h"
#include "validation/report/view.h"
#include "validation/support/memory.h"

/* Past FIRST_FAILURES, only a new symptom is shown. Past the others, things are only counted. */
enum { FIRST_FAILURES = 5, MOST_SYMPTOMS = 20, MOST_CAUSES = 30, LISTED = 10 };

static const char red[] = "31", green[] = "32", yellow[] = "33";

static void print_coloured(FILE *stream, const char *colour, const char *word)
{
    const char *no_colour = getenv("NO_COLOR");
    if (isatty(fileno(stream)) && !(no_colour && *no_colour))
        fprintf(stream, "\033[%sm%s\033[0m", colour, word);
    else
        fputs(word, stream);
}

static void write_run(FILE *stream, json_t *memory, const json_t *record)
{
    if (json_object_size(memory))
        fputc('\n', stream);
    json_object_clear(memory);
    json_object_update_new(memory, json_pack("{s{} s{} s{} s{} s{}}", "skip", "xfail", "variants",
                                             "symptoms", "changes"));
    print_devices(stream, "", record);
    const char *backend = text_field(record, "backend");
    if (*backend && strcmp(backend, "opencl") != 0 && strcmp(backend, "reference") != 0)
        print_line(stream, "backend: %s", backend);
    print_line(stream, "judge: %s, seed: %lld, cases: %lld", text_field(record, "judge"),
               integer_field(record, "seed"), integer_field(record, "cases"));
    print_notes(stream, "", record);
}

static void write_heading(FILE *stream, const char *colour, const char *word, const json_t *record)
{
    char capitals[16] = "";
    for (size_t i = 0; word[i] && i < sizeof capitals - 1; i++)
        capitals[i] = (char)toupper((unsigned char)word[i]);
    progress_clear();
    print_coloured(stream, colour, capitals);
    print_line(stream, " %s", text_field(record, "case"));
}

static bool has_new_symptom(json_t *symptoms, const json_t *record)
{
    char *key = formatted("%s %s", text_field(record, "status"), text_field(record, "symptom"));
    const bool is_new = json_object_size(symptoms) < MOST_SYMPTOMS && count_up(symptoms, key) == 1;
    free(key);
    return is_new;
}

static void write_failure(FILE *stream, json_t *memory, const json_t *record)
{
    const bool is_new = has_new_symptom(json_object_get(memory, "symptoms"), record);
    if (count_up(memory, "failures") <= FIRST_FAILURES || is_new) {
        write_heading(stream, red, status_name(status_of(record)), record);
        print_case_details(stream, "  ", record);
    } else if (count_up(memory, "unshown") == 1) {
        progress_clear();
        fputs("(from here on, a failure is shown only if its symptom is new)\n", stream);
    }
}

static void write_speed(FILE *stream, const json_t *record, const char *what)
{
    char of_copy[32] = "-";
    if (json_is_number(json_object_get(record, "of_copy")))
        snprintf(of_copy, sizeof of_copy, "%.2f", number_field(record, "of_copy"));
    print_line(stream, "%12.1f %5.0f%% %9.1f %9.1f %8s  %-8s  %s",
               number_field(record, "seconds") * 1e6, number_field(record, "spread") * 100,
               number_field(record, "gbps"), number_field(record, "gflops"), of_copy,
               text_field(record, "variant"), what);
}

static void write_tuning(FILE *stream, const json_t *record)
{
    const json_t *candidates = json_object_get(record, "candidates");
    const char *knobs = text_field(record, "knobs");
    const double gain = number_field(record, "untuned_seconds") / number_field(record, "seconds");
    if (candidates && gain > 1)
        print_line(stream, "%12s %.2f times as fast with variant=%s%s%s", "", gain,
                   text_field(record, "variant"), *knobs ? " knobs=" : "", knobs);
    else if (candidates)
        print_line(stream, "%12s no candidate won", "");
    else if (*knobs && !strstr(text_field(record, "case"), " knobs="))
        print_line(stream, "%12s tuned: knobs=%s", "", knobs);
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        const json_t *candidate = json_array_get(candidates, i);
        if (!status_fails(status_of(candidate)))
            continue;
        print_line(stream, "%12s dropped a candidate (%s): %s", "", text_field(candidate, "status"),
                   text_field(candidate, "case"));
        print_line(stream, "%14s %s", "", text_field(candidate, "reason"));
    }
}

static void write_timing(FILE *stream, json_t *memory, const json_t *record)
{
    progress_clear();
    if (count_up(memory, "timings") == 1)
        fprintf(stream, "%12s %6s %9s %9s %8s  %-8s  %s\n", "microseconds", "spread", "GB/s",
                "GFLOP/s", "of_copy", "variant", "case");
    write_speed(stream, record, text_field(record, "case"));
    write_tuning(stream, record);
    if (!json_object_get(record, "ours"))
        return;
    char *words =
        formatted("twinop's own; yours runs at %.2f of its speed", number_field(record, "of_ours"));
    write_speed(stream, json_object_get(record, "ours"), words);
    free(words);
}

static void count_variants(json_t *counts, const json_t *record)
{
    char *names = must(strdup(text_field(record, "variant"))), *rest = NULL;
    for (char *name = strtok_r(names, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        count_among(counts, name, "others");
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
        fputs(separator, stream);
        print_one_line(stream, name);
        fprintf(stream, " %lld", integer_of(count));
        separator = ", ";
    }
    fputc('\n', stream);
}

static void write_case(FILE *stream, json_t *memory, const json_t *record)
{
    const enum status status = status_of(record);
    if (status == STATUS_SKIP || status == STATUS_XFAIL)
        count_among(json_object_get(memory, status_name(status)), text_field(record, "reason"),
                    "other reasons");
    if (status_fails(status))
        write_failure(stream, memory, record);
    if (status_passes(status) && json_object_get(record, "seconds"))
        write_timing(stream, memory, record);
    if (status_passes(status))
        count_variants(json_object_get(memory, "variants"), record);
    if (status == STATUS_XPASS && count_up(memory, "xpass") <= LISTED) {
        write_heading(stream, yellow, "xpass", record);
        print_lines(stream, "  ", "", text_field(record, "reason"));
    }
    if (json_is_true(json_object_get(record, "weak")) && count_up(memory, "weak") <= LISTED)
        write_heading(stream, yellow, "weak", record);
}

static void write_cause(FILE *stream, json_t *memory, const json_t *record)
{
    const long long number = count_up(memory, "causes");
    if (number > MOST_CAUSES)
        return;
    progress_clear();
    fputc('\n', stream);
    print_coloured(stream, red, "CAUSE");
    fprintf(stream, " %lld: ", number);
    print_cause_heading(stream, record);
    print_cause_details(stream, "  ", record);
}

static void write_change(FILE *stream, json_t *memory, const json_t *record)
{
    const char *change = text_field(record, "change"), *was = text_field(record, "was"),
               *now = text_field(record, "now");
    json_t *changes = json_object_get(memory, "changes");
    if (!json_object_size(changes))
        fputc('\n', stream);
    if (count_up(changes, change) > LISTED)
        return;
    if (json_object_get(record, "now_seconds"))
        print_line(stream, "%s (%.1f us, now %.1f): %s", change,
                   number_field(record, "was_seconds") * 1e6,
                   number_field(record, "now_seconds") * 1e6, text_field(record, "case"));
    else
        print_line(stream, "%s (%s, now %s): %s", change, *was ? was : "absent",
                   *now ? now : "absent", text_field(record, "case"));
}

static void write_changes(FILE *stream, json_t *changes, const char *against)
{
    const char *change = NULL, *separator = ": ";
    json_t *count = NULL;
    fputs("against ", stream);
    print_one_line(stream, against);
    json_object_foreach (changes, change, count) {
        fprintf(stream, "%s%lld %s", separator, integer_of(count), change);
        separator = ", ";
    }
    fputs(json_object_size(changes) ? "\n" : ": no change\n", stream);
}

static void write_summary(FILE *stream, json_t *memory, const json_t *record)
{
    const long long causes = integer_field(memory, "causes");
    progress_clear();
    if (causes || json_object_size(json_object_get(memory, "changes")))
        fputc('\n', stream);
    if (causes > MOST_CAUSES)
        fprintf(stream, "%d of %lld causes shown; a --report has all\n", MOST_CAUSES, causes);
    print_reasons(stream, "", "xfail", json_object_get(memory, "xfail"));
    print_reasons(stream, "", "skipped", json_object_get(memory, "skip"));
    write_variants(stream, json_object_get(memory, "variants"));
    const long long weak = integer_field(record, "weak"),
                    unjudged = integer_field(record, "unjudged"),
                    sampled = integer_field(record, "sampled"),
                    total = integer_field(record, "total");
    if (weak)
        fprintf(stream, "weak: %lld case%s would pass with a constant output\n", weak,
                plural(weak));
    if (unjudged)
        fprintf(stream, "unjudged: %lld element%s with no finite error bound\n", unjudged,
                plural(unjudged));
    if (sampled)
        fprintf(stream, "sampled: %lld large product%s judged only at the edges and in a sample\n",
                sampled, plural(sampled));
    print_lines(stream, "", "stopped: ", text_field(record, "stopped"));
    if (json_object_get(record, "against"))
        write_changes(stream, json_object_get(memory, "changes"), text_field(record, "against"));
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
    static const struct {
        const char *type;
        view_writer *write;
    } writers[] = {{"run", write_run},
                   {"case", write_case},
                   {"cause", write_cause},
                   {"change", write_change},
                   {"summary", write_summary}};
    for (int i = 0; i < COUNT(writers); i++)
        if (field_is(record, "type", writers[i].type))
            writers[i].write(stream, memory, record);
}
