/* The records of causes: from small runs, from floods, and from a faulty driver. */
#include <stdarg.h>

#include "tests/causes/records.h"
#include "tests/command/subprocess.h"
#include "tests/faults/faults.h"
#include "validation/cause/cause.h"
#include "validation/support/problem.h"

static struct causes *causes;

static PRINTF_LIKE(3, 4) void add(enum status status, const char *symptom, const char *format, ...)
{
    char line[256];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    causes = causes ? causes : causes_new();
    json_t *record = record_for(line, status, "cpu", status_fails(status) ? symptom : NULL);
    causes_add(causes, record);
    json_decref(record);
}

static const json_t *concluded(size_t count)
{
    static json_t *records;
    records = causes_records(causes);
    causes_free(causes);
    ck_assert_uint_eq(json_array_size(records), count);
    return records;
}

static void assert_cause(const json_t *cause, int count, const char *only, int passing,
                         const char *example)
{
    char text[512] = "";
    json_dumpb(json_object_get(cause, "only"), text, sizeof text - 1, 0);
    ck_assert_str_eq(text, only);
    ck_assert_int_eq(integer_field(cause, "count"), count);
    ck_assert_int_eq(integer_field(cause, "passing"), passing);
    assert_contains(text_field(json_object_get(cause, "example"), "case"), example);
}

START_TEST(known_failures_and_skips_have_no_cause)
{
    add(STATUS_XFAIL, NULL, "copy dtype=u8 shape=3");
    add(STATUS_SKIP, NULL, "copy dtype=u8 shape=4");
    add(STATUS_XPASS, NULL, "copy dtype=u8 shape=5");
    concluded(0);
}
END_TEST

START_TEST(passes_that_ran_no_kernel_do_not_count)
{
    for (int width = 16; width >= 0; width--) {
        add(width ? STATUS_FAIL : STATUS_PASS, WRONG_VALUES, "copy dtype=f16 shape=%d", width);
        add(STATUS_PASS, NULL, "copy dtype=f32 shape=%d", width);
    }
    add(STATUS_PASS, NULL, "copy dtype=f16 shape=2 y.shape=3 refuse=invalid");
    add(STATUS_PASS, NULL, "copy dtype=f16 shape=9 seed=1");
    add(STATUS_XPASS, NULL, "copy dtype=f16 shape=9 seed=2");
    const json_t *cause = json_array_get(concluded(1), 0);
    assert_cause(cause, 16, "[\"only f16\"]", 2, "shape=1");
    assert_field(json_object_get(cause, "example"), "case", "copy dtype=f16 shape=1");
    assert_field(cause, "status", "fail");
    assert_field(cause, "symptom", WRONG_VALUES);
}
END_TEST

START_TEST(cases_that_cannot_be_read_here_still_count)
{
    for (int i = 0; i < 8; i++) {
        add(STATUS_FAIL, WRONG_VALUES, "copy dtype=f16 x.values=@gone%d.npy seed=0", i);
        add(STATUS_PASS, NULL, "copy dtype=f32 shape=%d", i + 1);
    }
    add(STATUS_CRASH, SEGFAULT, "later_operator dtype=f8 shape=3");
    const json_t *records = concluded(2);
    assert_cause(json_array_get(records, 0), 8, "[\"only f16\"]", 0, "@gone0.npy");
    assert_cause(json_array_get(records, 1), 1, "[]", 0, "later_operator");
}
END_TEST

START_TEST(many_symptoms_end_in_a_group_for_the_rest)
{
    enum { SYMPTOMS = 400, GROUPS = 20 };
    for (int i = 0; i < SYMPTOMS; i++) {
        char symptom[32];
        snprintf(symptom, sizeof symptom, "symptom %d", i);
        add(STATUS_ERROR, symptom, "copy dtype=u8 shape=%d", SYMPTOMS - i);
    }
    const json_t *rest = json_array_get(concluded(GROUPS), GROUPS - 1);
    assert_cause(rest, SYMPTOMS - (GROUPS - 1), "[]", 0, "shape=1");
    ck_assert(json_is_true(json_object_get(rest, "rest")));
}
END_TEST

START_TEST(more_cases_than_the_table_holds_are_counted_exactly)
{
    enum { WIDTHS = 64000 };
    for (int width = WIDTHS; width > 0; width--) {
        add(width % 8 ? STATUS_FAIL : STATUS_PASS, WRONG_VALUES, "copy dtype=f16 shape=3x%d seed=0",
            width);
        add(STATUS_PASS, NULL, "copy dtype=f32 shape=3x%d", width);
    }
    assert_cause(json_array_get(concluded(1), 0), WIDTHS / 8 * 7,
                 "[\"only f16\", \"only when the width is not a multiple of 8\"]", 0, "=3x1 ");
}
END_TEST

START_TEST(faults_of_a_driver_come_out_as_its_causes)
{
    enum { WIDTHS = 24, LAYOUTS = 2 };
    write_text("d.yaml", "format: 1\nop: copy\nsweeps:\n"
                         "- {dtype: [f16, f32], shape: 1..24, layout: [dense, offset]}\n");
    inject("wrong-tail if options~u16 and length%8; crash if length=16");
    twinop(1, "validate d.yaml --shrink-time 0 --report r.jsonl");
    const json_t *records = records_of("r.jsonl");
    const size_t first = 1 + 2 * WIDTHS * LAYOUTS;
    ck_assert_uint_eq(json_array_size(records), first + 3);
    assert_cause(json_array_get(records, first), (WIDTHS - 3) * LAYOUTS,
                 "[\"only f16\", \"only when the width is not a multiple of 8\"]", 0, "shape=1 ");
    const json_t *crashes = json_array_get(records, first + 1);
    assert_cause(crashes, 2 * LAYOUTS, "[\"only when the width is a multiple of 16\"]", 0,
                 "shape=16 ");
    assert_field(crashes, "symptom", SEGFAULT);
    assert_field(json_object_get(crashes, "example"), "signal", "SIGSEGV");
}
END_TEST

SUITE("causes in runs", known_failures_and_skips_have_no_cause,
      passes_that_ran_no_kernel_do_not_count, cases_that_cannot_be_read_here_still_count,
      many_symptoms_end_in_a_group_for_the_rest,
      more_cases_than_the_table_holds_are_counted_exactly,
      faults_of_a_driver_come_out_as_its_causes)
