#include "validation/report/view.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "validation/support/memory.h"

/* Terminals obey U+0080 to U+009F as they do escape sequences. */
static bool is_c1_control(const unsigned char *at)
{
    return at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f;
}

static void print_span(FILE *stream, const char *text, size_t length)
{
    const unsigned char *at = (const unsigned char *)text;
    for (const unsigned char *end = at + length; at < end; at++) {
        const bool wide = is_c1_control(at);
        putc_unlocked(wide || iscntrl(*at) ? ' ' : *at, stream);
        at += wide;
    }
}

void print_one_line(FILE *stream, const char *text)
{
    print_span(stream, text, strlen(text));
}

void print_line(FILE *stream, const char *format, ...)
{
    struct text text;
    va_list args;
    va_start(args, format);
    vfprintf(text_open(&text), format, args);
    va_end(args);
    print_one_line(stream, text_close(&text));
    fputc('\n', stream);
    free(text.chars);
}

void print_lines(FILE *stream, const char *indent, const char *label, const char *text)
{
    enum { MOST_LINES = 30 }; /* a compiler's log can have thousands */
    int count = 0;
    for (; *text; count++) {
        const size_t length = strcspn(text, "\n");
        if (count < MOST_LINES) {
            fprintf(stream, "%s%s", indent, label);
            print_span(stream, text, length);
            fputc('\n', stream);
        }
        text += length + (text[length] != 0);
    }
    if (count > MOST_LINES)
        fprintf(stream, "%s(%d of %d lines shown)\n", indent, MOST_LINES, count);
}

static void print_sizes(FILE *stream, const char *label, const json_t *sizes)
{
    for (size_t i = 0; i < json_array_size(sizes); i++)
        fprintf(stream, "%s%lld", i ? "x" : label, integer_of(json_array_get(sizes, i)));
}

static void print_launch(FILE *stream, const char *indent, const json_t *launch)
{
    const char *options = text_field(launch, "build_options");
    fprintf(stream, "%slaunch: ", indent);
    print_one_line(stream, text_field(launch, "kernel"));
    print_sizes(stream, ", global ", json_object_get(launch, "global"));
    const json_t *local = json_object_get(launch, "local");
    if (integer_of(json_array_get(local, 0)))
        print_sizes(stream, ", local ", local);
    print_line(stream, "%s%s", *options ? ", " : "", options);
}

void print_case_details(FILE *stream, const char *indent, const json_t *record)
{
    const json_t *launches = json_object_get(record, "launches");
    print_lines(stream, indent, "", text_field(record, "reason"));
    if (!strstr(text_field(record, "reason"), text_field(record, "failure")))
        print_lines(stream, indent, "", text_field(record, "failure"));
    print_lines(stream, indent, "", text_field(record, "details"));
    print_lines(stream, indent, "driver: ", text_field(record, "output"));
    print_lines(stream, indent, "device: ", text_field(record, "device"));
    print_lines(stream, indent, "own tolerance: ", text_field(record, "tolerance"));
    print_lines(stream, indent, "variant: ", text_field(record, "variant"));
    for (size_t i = 0; i < json_array_size(launches); i++)
        print_launch(stream, indent, json_array_get(launches, i));
    if (!json_array_size(launches))
        print_lines(stream, indent, "build options: ", text_field(record, "build_options"));
    const json_t *also = json_object_get(record, "also");
    for (size_t i = 0; i < json_array_size(also); i++) {
        const json_t *other = json_array_get(also, i);
        print_line(stream, "%salso %s%s%s: %s", indent, text_field(other, "status"),
                   *text_field(other, "variant") ? " in " : "", text_field(other, "variant"),
                   text_field(other, "reason"));
    }
    print_lines(stream, indent, "from: ", text_field(record, "source"));
    print_lines(stream, indent, "again: ", text_field(record, "command"));
}

static void print_list(FILE *stream, const char *label, const json_t *words, size_t most)
{
    for (size_t i = 0; i < json_array_size(words) && i < most; i++) {
        const char *word = json_string_value(json_array_get(words, i));
        fputs(i ? ", " : label, stream);
        print_one_line(stream, word ? word : "");
    }
    if (json_array_size(words) > most)
        fprintf(stream, " and %zu more", json_array_size(words) - most);
}

void print_cause_heading(FILE *stream, const json_t *cause)
{
    enum { MOST_OPERATORS = 8 };
    const char *symptom = text_field(cause, "symptom");
    fprintf(stream, "%lld %s", integer_field(cause, "count"), status_name(status_of(cause)));
    print_list(stream, " in ", json_object_get(cause, "ops"), MOST_OPERATORS);
    print_line(stream, "%s%s", *symptom ? ": " : "", symptom);
}

void print_cause_details(FILE *stream, const char *indent, const json_t *cause)
{
    const json_t *only = json_object_get(cause, "only"), *shrunk = json_object_get(cause, "shrunk"),
                 *shown = shrunk ? shrunk : json_object_get(cause, "example");
    const long long passing = integer_field(cause, "passing");
    const char *details = text_field(shown, "details");
    print_list(stream, indent, only, SIZE_MAX);
    if (json_array_size(only))
        fputc('\n', stream);
    if (passing)
        fprintf(stream, "%sbut %lld such case%s passed\n", indent, passing, plural(passing));
    print_line(stream, "%s%s: %s", indent,
               !shrunk                                          ? "example"
               : json_is_true(json_object_get(shrunk, "least")) ? "least case"
                                                                : "smaller case",
               text_field(shown, "case"));
    print_line(stream, "%s  %s", indent, text_field(shown, "reason"));
    if (*details)
        print_line(stream, "%s  %.*s", indent, (int)strcspn(details, "\n"), details);
    print_lines(stream, indent, "device: ", text_field(shown, "device"));
    print_lines(stream, indent, "again: ", text_field(shown, "command"));
    print_lines(stream, indent, "repro: ", text_field(cause, "repro"));
}

char *device_title(const json_t *device)
{
    return formatted("%s (%s, driver %s)", text_field(device, "name"),
                     text_field(device, "platform"), text_field(device, "driver"));
}

void print_reasons(FILE *stream, const char *indent, const char *label, json_t *counts)
{
    const char *key = NULL;
    json_t *count = NULL;
    json_object_foreach (counts, key, count)
        print_line(stream, "%s%s %lld: %s", indent, label, integer_of(count), key);
}

void print_devices(FILE *stream, const char *indent, const json_t *run)
{
    const json_t *devices = json_object_get(run, "devices"),
                 *broken = json_object_get(run, "broken_drivers");
    if (json_array_size(devices))
        fprintf(stream,
                "%sthe shards ran on %zu different devices, each with a part of the cases\n",
                indent, json_array_size(devices));
    for (size_t i = 0; !i || i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        char *title = device_title(device ? device : json_object_get(run, "device"));
        print_line(stream, "%sdevice: %s%s%s", indent, title, device ? ", shards " : "",
                   text_field(device, "shards"));
        free(title);
    }
    for (size_t i = 0; i < json_array_size(broken); i++)
        print_line(stream, "%sbroken driver, left out: %s: %s", indent,
                   text_field(json_array_get(broken, i), "driver"),
                   text_field(json_array_get(broken, i), "reason"));
}

/* A set of the run's arguments that start so. */
static json_t *uses_of(const json_t *run, const char *flag)
{
    const json_t *arguments = json_object_get(run, "arguments");
    json_t *uses = json_object();
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *argument = json_string_value(json_array_get(arguments, i));
        if (argument && !strncmp(argument, flag, strlen(flag)))
            json_object_set_new(uses, argument, json_true());
    }
    return uses;
}

bool run_has_flag(const json_t *run, const char *flag)
{
    json_t *uses = uses_of(run, flag);
    const bool found = json_object_size(uses);
    json_decref(uses);
    return found;
}

bool same_flag(const json_t *a, const json_t *b, const char *flag)
{
    json_t *in_a = uses_of(a, flag), *in_b = uses_of(b, flag);
    const bool same = json_equal(in_a, in_b);
    json_decref(in_a);
    json_decref(in_b);
    return same;
}

const char *forbidding_flag(const json_t *run, enum status status)
{
    const char *flag = status == STATUS_SKIP    ? "--no-skips"
                       : status == STATUS_XPASS ? "--no-xpass"
                                                : NULL;
    return flag && run_has_flag(run, flag) ? flag : NULL;
}

const char *why_void(const json_t *summary)
{
    if (json_is_string(json_object_get(summary, "stopped")))
        return text_field(summary, "stopped");
    if (*text_field(summary, "unloading"))
        return text_field(summary, "unloading");
    return integer_field(summary, "skip") == integer_field(summary, "total")
               ? "no case ran: each was skipped"
               : NULL;
}

long long count_up(json_t *counts, const char *key)
{
    const long long count = integer_field(counts, key) + 1;
    json_object_set_new(counts, key, json_integer(count));
    return count;
}

void count_among(json_t *counts, const char *key, const char *others)
{
    enum { MOST_KEYS = 20 };
    count_up(counts,
             json_object_size(counts) < MOST_KEYS || json_object_get(counts, key) ? key : others);
}
