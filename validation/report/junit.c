/* JUnit XML, with a suite for each operator of each run. A suite's counts stand before its cases,
 * so those wait in a spool. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "validation/report/spool.h"
#include "validation/report/view.h"
#include "validation/support/memory.h"

enum verdict { PASSED, FAILURE, ERROR, SKIPPED, VERDICT_COUNT };

static const char *const elements[] = {"system-out", "failure", "error", "skipped"};

struct suite {
    char *name;
    json_t *run;
    int64_t counts[VERDICT_COUNT];
    struct chain cases; /* each from after its classname */
};

struct junit {
    struct spool spool;
    struct suite *suites;
    size_t suite_count;
    int runs;
    double seconds;
    int64_t counts[VERDICT_COUNT];

    json_t *run;    /* until its summary comes */
    json_t *places; /* of its suites, by name */
    int64_t cases;
};

/* The text is UTF-8 with no control but the line break. XML also forbids U+FFFE and U+FFFF. */
static void print_escaped(FILE *stream, const char *text)
{
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (const char *at = text; *at; at++) {
        const char *found = strchr(special, *at);
        if (found) {
            fputs(entities[found - special], stream);
        } else if (!strncmp(at, "\xef\xbf\xbe", 3) || !strncmp(at, "\xef\xbf\xbf", 3)) {
            fputs("\ufffd", stream);
            at += 2;
        } else {
            putc_unlocked(*at, stream);
        }
    }
}

static void print_attribute(FILE *stream, const char *name, const char *value)
{
    struct text line;
    print_one_line(text_open(&line), value);
    fprintf(stream, " %s=\"", name);
    print_escaped(stream, text_close(&line));
    fputc('"', stream);
    free(line.chars);
}

static enum verdict verdict_of_case(const json_t *run, enum status status)
{
    if (status == STATUS_FAIL || status == STATUS_FLAKY || forbidding_flag(run, status))
        return FAILURE;
    return status_passes(status) ? PASSED : status_fails(status) ? ERROR : SKIPPED;
}

static void print_outcome(FILE *stream, const json_t *run, const json_t *record)
{
    const enum status status = status_of(record);
    const enum verdict verdict = verdict_of_case(run, status);
    const char *flag = forbidding_flag(run, status);
    struct text details;
    text_open(&details);
    if (flag || status == STATUS_XPASS)
        fprintf(details.stream, "%s%s%s\n", status_name(status), flag ? ", under " : "",
                flag ? flag : "");
    print_case_details(details.stream, "", record);
    fprintf(stream, "<%s", elements[verdict]);
    if (verdict != PASSED) {
        print_attribute(stream, "type", status_name(status));
        print_attribute(stream, "message", text_field(record, "reason"));
    }
    fputc('>', stream);
    print_escaped(stream, text_close(&details));
    fprintf(stream, "</%s>", elements[verdict]);
    free(details.chars);
}

static struct suite *suite_named(struct junit *junit, const char *name)
{
    if (!json_object_get(junit->places, name)) {
        json_object_set_new(junit->places, name, json_integer((json_int_t)junit->suite_count));
        junit->suites = resized(junit->suites, junit->suite_count + 1, sizeof *junit->suites);
        junit->suites[junit->suite_count++] =
            (struct suite){must(strdup(name)), .run = json_incref(junit->run)};
    }
    return &junit->suites[integer_field(junit->places, name)];
}

static void add_case(struct junit *junit, const json_t *record)
{
    struct suite *suite = suite_named(junit, text_field(record, "op"));
    const enum verdict verdict = verdict_of_case(junit->run, status_of(record));
    struct text text;
    print_attribute(text_open(&text), "name", text_field(record, "case"));
    fprintf(text.stream, " time=\"%.*f\">", json_object_get(record, "seconds") ? 9 : 0,
            number_field(record, "seconds"));
    if (status_of(record) != STATUS_PASS)
        print_outcome(text.stream, junit->run, record);
    text_close(&text);
    spool_add(&junit->spool, &suite->cases, text.chars, text.length);
    free(text.chars);
    suite->counts[verdict]++;
    junit->counts[verdict]++;
    junit->cases++;
}

/* A server shows only test cases, so what is wrong with the run itself must be one. */
static void end_run(struct junit *junit, const json_t *summary)
{
    if (!junit->run)
        return;
    json_t *reason = !summary ? json_sprintf("the run did not finish; this report has %" PRId64
                                             " of its %lld cases",
                                             junit->cases, integer_field(junit->run, "cases"))
                              : json_string(why_void(summary));
    if (reason) {
        json_t *record = must(json_pack("{ss ss ss so}", "op", "twinop", "case", "the whole run",
                                        "status", "error", "reason", reason));
        add_case(junit, record);
        json_decref(record);
    }
    junit->seconds += fmax(0, number_field(summary, "seconds"));
    json_decref(junit->run);
    json_object_clear(junit->places);
    junit->run = NULL;
    junit->cases = 0;
}

static void *start(void)
{
    struct junit *junit = zeroed(1, sizeof *junit);
    junit->places = must(json_object());
    return junit;
}

static void add(void *state, const json_t *record)
{
    struct junit *junit = state;
    if (field_is(record, "type", "run")) {
        end_run(junit, NULL);
        junit->run = must(json_deep_copy(record));
        junit->runs++;
    } else if (field_is(record, "type", "case")) {
        add_case(junit, record);
    } else if (field_is(record, "type", "summary")) {
        end_run(junit, record);
    }
}

static void print_counts(FILE *stream, const int64_t counts[])
{
    fprintf(stream, " tests=\"%" PRId64 "\" failures=\"%" PRId64 "\" errors=\"%" PRId64 "\"",
            counts[PASSED] + counts[FAILURE] + counts[ERROR] + counts[SKIPPED], counts[FAILURE],
            counts[ERROR]);
}

static void print_property(FILE *stream, const char *name, const char *value)
{
    fprintf(stream, "      <property name=\"%s\"", name);
    print_attribute(stream, "value", value);
    fputs("/>\n", stream);
}

static void print_properties(FILE *stream, const json_t *run)
{
    static const char *const keys[] = {"version", "backend",   "judge",
                                       "shard",   "selection", "build_options"};
    const json_t *device = json_object_get(run, "device"),
                 *broken = json_object_get(run, "broken_drivers");
    char seed[24];
    snprintf(seed, sizeof seed, "%lld", integer_field(run, "seed"));
    fputs("    <properties>\n", stream);
    print_property(stream, "device", text_field(device, "name"));
    print_property(stream, "platform", text_field(device, "platform"));
    print_property(stream, "driver", text_field(device, "driver"));
    print_property(stream, "seed", seed);
    for (int i = 0; i < COUNT(keys); i++)
        print_property(stream, keys[i], text_field(run, keys[i]));
    for (size_t i = 0; i < json_array_size(broken); i++)
        print_property(stream, "broken_driver", text_field(json_array_get(broken, i), "driver"));
    char *notes = notes_text(run), *rest = NULL;
    for (char *note = strtok_r(notes, "\n", &rest); note; note = strtok_r(NULL, "\n", &rest))
        print_property(stream, "note", note + strspn(note, " "));
    free(notes);
    fputs("    </properties>\n", stream);
}

/* Servers follow a test by its names, so the device is in them only where it must be. */
static void print_suite(FILE *stream, struct junit *junit, struct suite *suite)
{
    char *device = device_title(json_object_get(suite->run, "device"));
    char *name =
        junit->runs > 1 ? formatted("%s.%s", device, suite->name) : must(strdup(suite->name));
    struct text opening;
    fputs("    <testcase", text_open(&opening));
    print_attribute(opening.stream, "classname", name);
    text_close(&opening);
    fputs("  <testsuite", stream);
    print_attribute(stream, "name", name);
    print_counts(stream, suite->counts);
    fprintf(stream, " skipped=\"%" PRId64 "\" time=\"0\">\n", suite->counts[SKIPPED]);
    print_properties(stream, suite->run);
    for (const char *rest; (rest = spool_take(&junit->spool, &suite->cases));)
        fprintf(stream, "%s%s</testcase>\n", opening.chars, rest);
    fputs("  </testsuite>\n", stream);
    free(opening.chars);
    free(name);
    free(device);
}

static bool finish(void *state, FILE *stream)
{
    struct junit *junit = state;
    end_run(junit, NULL);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"twinop\"", stream);
    print_counts(stream, junit->counts);
    fprintf(stream, " time=\"%.3f\">\n", junit->seconds);
    for (size_t i = 0; i < junit->suite_count; i++) {
        print_suite(stream, junit, &junit->suites[i]);
        free(junit->suites[i].name);
        json_decref(junit->suites[i].run);
    }
    /* With cases lost it stays open, so that no reader takes it for a pass. */
    const int error = junit->spool.error;
    fputs(error ? "" : "</testsuites>\n", stream);
    spool_close(&junit->spool);
    json_decref(junit->places);
    free(junit->suites);
    free(junit);
    errno = error ? error : errno;
    return !error;
}

const struct document junit_document = {start, add, finish};
