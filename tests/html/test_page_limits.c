/* The HTML page of records that are hostile, or very many. */
#include <stdlib.h>
#include <sys/resource.h>

#include <twinop/tensor.h>

#include "tests/html/pages.h"

/* The name of each field that the page reads, in any object. */
static const char fields[] =
    "device name platform driver version judge seed cases shard build_options broken_drivers "
    "reason case op status variant tolerance_used details map tensor rows columns cells signal "
    "output launches kernel global local source command symptom failure failed_as weak seconds "
    "gbps count ops only passing example shrunk least repro change was now stopped unjudged "
    "against shards arguments";

static json_t *object_of(json_t *value)
{
    json_t *object = json_object();
    char *names = must(strdup(fields)), *rest = names;
    while (rest)
        json_object_set(object, strsep(&rest, " "), value);
    free(names);
    return object;
}

static void add_with(json_t *record, const char *key, const char *text)
{
    json_object_set_new(record, key, json_string(text));
    add_record(json_incref(record));
}

/* Records of each type and status with `value` in every field, down to those of nested objects. */
static void add_records_of(json_t *value)
{
    static const char *const types[] = {"run", "cause", "change", "summary", "case"};
    json_t *record = object_of(value);
    for (int i = 0; i < COUNT(types); i++)
        add_with(record, "type", types[i]);
    json_object_update_new(record,
                           json_pack("{so so so so s[o] s[o] s[o] s[O] s[O]}", "device",
                                     object_of(value), "map", object_of(value), "example",
                                     object_of(value), "shrunk", object_of(value), "launches",
                                     object_of(value), "broken_drivers", object_of(value),
                                     "devices", object_of(value), "ops", value, "only", value));
    for (int i = 0; i < COUNT(types); i++)
        add_with(record, "type", types[i]);
    for (int status = 0; status < STATUS_COUNT; status++)
        add_with(record, "status", status_names[status]);
    json_decref(record);
    json_decref(value);
}

START_TEST(text_stays_text_in_every_field)
{
    add_records_of(json_string("<i x=\"&\xe2\x80\xae\x1b\xc2\x85é\r\n>"));
    finish();
    const int whole = count_of("&lt;i x=\"&amp;[U+202E][U+001B][U+0085]é\n&gt;");
    ck_assert_int_gt(whole, 100);
    ck_assert_int_eq(count_of("i x="), whole);
}
END_TEST

START_TEST(fields_of_the_wrong_type_or_size_do_no_harm)
{
    static const char *const values[] = {"null",
                                         "true",
                                         "[[]]",
                                         "{}",
                                         "''",
                                         "-1e308",
                                         "1e308",
                                         "9223372036854775807",
                                         "-9223372036854775808"};
    for (int i = 0; i < COUNT(values); i++)
        add_records_of(parsed(values[i]));
    char *huge = memset(zeroed(1 << 20, 1), '&', (1 << 20) - 1);
    add_records_of(json_string(huge));
    free(huge);
    finish();
    ck_assert_int_eq(count_of("\"verdict bad\""), 2 * (COUNT(values) + 1));
    assert_contains(page, "&amp; [cut: the .jsonl report has 1047375 more bytes]");
    ck_assert_uint_lt(strlen(page), 1 << 20);
}
END_TEST

START_TEST(a_million_failures_give_a_small_page_that_has_the_rare_one)
{
    enum { CASES = 1000000, OPS = 130, TYPES = 15 };
    json_t *record = parsed("{'type':'case','status':'fail','symptom':'wrong values','op':'',"
                            "'case':'','reason':'1 of 9 elements is wrong'}");
    for (int i = 0; i < CASES; i++) {
        char op[8], line[64];
        const int cell = (int)((int64_t)i * OPS * TYPES / CASES);
        snprintf(op, sizeof op, "op%03d", cell / TYPES);
        snprintf(line, sizeof line, "%s dtype=%s seed=%d", op,
                 tw_dtype_describe(TW_BOOL + cell % TYPES)->name, i);
        json_string_set(json_object_get(record, "op"), op);
        json_string_set(json_object_get(record, "case"), line);
        add_record(json_incref(record));
    }
    add_with(record, "status", "crash");
    json_decref(record);
    finish();
    assert_contains(page, "300 of 1,000,001 failures are shown in full");
    assert_contains(page, "The other 999,701 are in");
    assert_contains(page, "<summary><b class=crash>");
    ck_assert_int_eq(count_of("<article class=failures"), OPS * TYPES);
    for (int op = 0; op < OPS; op++) {
        char line[32];
        snprintf(line, sizeof line, "<code>op%03d dtype=", op);
        assert_contains(page, line);
    }
    ck_assert_uint_lt(strlen(page), 2 << 20);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    ck_assert_int_lt(usage.ru_maxrss, 100 << 10);
}
END_TEST

START_TEST(operators_and_reasons_past_the_limits_are_still_counted)
{
    for (int i = 0; i < 1000; i++) {
        char op[16], more[40];
        snprintf(op, sizeof op, "op%d", i);
        snprintf(more, sizeof more, "{'reason':'reason %d'}", i);
        add_case(op, "skip", more);
    }
    finish();
    assert_contains(seen("<table class=matrix", "</table>"), "(other operators)|745 skip");
    assert_contains(seen("<section id=skips", "</section>"), "900 skip for other reasons");
}
END_TEST

SUITE("page limits", text_stays_text_in_every_field, fields_of_the_wrong_type_or_size_do_no_harm,
      a_million_failures_give_a_small_page_that_has_the_rare_one,
      operators_and_reasons_past_the_limits_are_still_counted)
