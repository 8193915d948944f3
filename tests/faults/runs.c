#include "tests/faults/runs.h"

#include <stdarg.h>
#include <stdlib.h>
#include <time.h>

#include "validation/support/memory.h"

static const char *const statuses[] = {"pass",  "fail",  "crash", "timeout",
                                       "error", "flaky", "skip"};
static const char letters[] = ".FCTEKs";

void write_rows(int count)
{
    char *text = formatted("format: 1\nop: copy\nsweeps: [{shape: 1..%d}]\n", count);
    write_text("rows.yaml", text);
    free(text);
}

void validate_rows(int status, const char *format, ...)
{
    struct text arguments;
    FILE *stream = text_open(&arguments);
    fputs("validate rows.yaml --report r.jsonl --shrink-time 0 ", stream);
    va_list values;
    va_start(values, format);
    vfprintf(stream, format, values);
    va_end(values);
    char *all = text_close(&arguments);
    twinop(status, all);
    free(all);
}

static bool is_a(const json_t *record, const char *type)
{
    return !strcmp(text_field(record, "type"), type);
}

static char letter_of(const json_t *record)
{
    int at = 0;
    while (at < COUNT(statuses) && strcmp(statuses[at], text_field(record, "status")) != 0)
        at++;
    ck_assert_msg(letters[at], "unknown status %s", text_field(record, "status"));
    ck_assert_int_eq(*text_field(record, "reason") != 0, at > 0);
    return letters[at];
}

static void check_summary(const json_t *summary, const char *found)
{
    ck_assert_int_eq(integer_field(summary, "total"), strlen(found));
    for (int i = 0; i < COUNT(statuses); i++) {
        int count = 0;
        for (const char *at = found; *at; at++)
            count += *at == letters[i];
        ck_assert_int_eq(integer_field(summary, statuses[i]), count);
    }
}

const char *verdicts(void)
{
    static char *found;
    const json_t *records = records_of("r.jsonl");
    free(found);
    found = zeroed(json_array_size(records) + 1, 1);
    assert_field(json_array_get(records, 0), "type", "run");
    for (size_t i = 1, cases = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        ck_assert(!is_a(record, "run"));
        if (is_a(record, "case")) {
            ck_assert_int_eq(integer_field(record, "index"), cases);
            found[cases++] = letter_of(record);
        } else if (is_a(record, "summary")) {
            ck_assert_uint_eq(i + 1, json_array_size(records));
            check_summary(record, found);
        }
    }
    return found;
}

const json_t *record_of(int number)
{
    const json_t *records = records_of("r.jsonl");
    return json_array_get(records, number < 0 ? json_array_size(records) - 1 : (size_t)number);
}

bool has_summary(void)
{
    return is_a(record_of(-1), "summary");
}

/* The first run fills the driver's cache, if it has one. */
int ample_seconds(void)
{
    enum { MARGIN = 8 };
    struct timespec start, end;
    inject("");
    for (int run = 0; run < 2; run++) {
        clock_gettime(CLOCK_MONOTONIC, &start);
        twinop(0, "validate --case 'copy shape=1'");
        clock_gettime(CLOCK_MONOTONIC, &end);
    }
    return 2 + (int)(MARGIN * ((double)(end.tv_sec - start.tv_sec) +
                               (double)(end.tv_nsec - start.tv_nsec) * 1e-9));
}
