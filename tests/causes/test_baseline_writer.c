/* Baselines written from records, and read again by runs on a faulty driver. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/causes/records.h"
#include "tests/command/subprocess.h"
#include "tests/faults/faults.h"
#include "validation/baseline/baseline.h"
#include "validation/support/memory.h"

#define LINE "copy dtype=u8 shape=3 seed=0 gen=1"
#define OTHER "shift dtype=u8 shape=3 seed=0 gen=1"

static struct problem problem;

static bool write_records(const json_t *records)
{
    struct baseline_writer *writer = NULL;
    bool ok = baseline_writer_open("b.yaml", &writer, &problem);
    for (size_t i = 0; ok && i < json_array_size(records); i++)
        baseline_writer_add(writer, json_array_get(records, i));
    ok = ok && baseline_writer_commit(writer, &problem);
    baseline_writer_free(writer);
    return ok;
}

/* Takes the records over. The second may be NULL. */
static bool write_run(const char *device, json_t *first, json_t *second)
{
    json_t *records = json_pack("[{ss s{so ss}} o o*]", "type", "run", "device", "name",
                                json_text(device), "platform", "p", first, second);
    const bool ok = write_records(records);
    json_decref(records);
    return ok;
}

static json_t *wrong(const char *line)
{
    return record_for(line, STATUS_FAIL, "cpu", WRONG_VALUES);
}

/* Takes the record over. */
static void assert_becomes(json_t *record, const char *status, const char *reason)
{
    struct baseline *baseline = NULL;
    ck_assert_msg(
        baseline_read(&(struct words){1, (const char *[]){"b.yaml"}}, &baseline, &problem), "%s",
        problem.text);
    baseline_apply(baseline, record);
    assert_field(record, "status", status);
    assert_field(record, "reason", reason);
    baseline_free(baseline);
    json_decref(record);
}

START_TEST(text_of_drivers_and_users_stays_text)
{
    static const char symptom[] = "- a: [*b] #c \\ 'd' \"e\" \x1b \xc2\x85 \xe2\x80\xa8 \xc3\xa9";
    json_t *known = wrong(OTHER);
    status_change(known, STATUS_XFAIL, json_string("&bug: 12 # mine"));
    ck_assert_msg(write_run(HOSTILE_TEXT, record_for(LINE, STATUS_CRASH, "cpu", symptom), known),
                  "%s", problem.text);
    assert_becomes(record_for(LINE, STATUS_CRASH, "cpu", symptom), "xfail", symptom);
    assert_becomes(wrong(OTHER), "xfail", "&bug: 12 # mine");
    assert_becomes(wrong(LINE), "fail", WRONG_VALUES);
    ck_assert(write_run(HOSTILE_TEXT, wrong(LINE), NULL));
    ck_assert(!write_run("another", wrong(LINE), NULL));
    assert_contains(problem.text, "for another device");
}
END_TEST

START_TEST(flaky_case_is_written_so_that_its_pass_is_quiet)
{
    json_t *record = wrong(LINE);
    status_change(record, STATUS_FLAKY, json_string("in 1 of 2 runs"));
    ck_assert(write_run("d", record, NULL));
    assert_becomes(wrong(LINE), "xfail", WRONG_VALUES);
    assert_becomes(record_for(LINE, STATUS_PASS, "cpu", NULL), "pass", "");
}
END_TEST

START_TEST(existing_file_keeps_its_bytes_and_gains_only_what_it_lacks)
{
    static const char *const files[] = {
        "# mine\nformat: 1\nknown:\n    # why\n    - reason: by hand\n      pattern: copy\n",
        "\xef\xbb\xbf---\r\nformat: 1\r\nknown:\r\n- pattern: copy\r\n  reason: |\r\n    by hand",
        "format: 1\nknown:\n  - {reason: by hand, pattern: copy} # last"};
    for (int i = 0; i < COUNT(files); i++) {
        write_text("b.yaml", files[i]);
        ck_assert(write_run("d", wrong(LINE), NULL));
        ck_assert_str_eq(text_of("b.yaml"), files[i]);
        ck_assert_msg(write_run("d", wrong(LINE), wrong(OTHER)), "%s", problem.text);
        ck_assert_mem_eq(text_of("b.yaml"), files[i], strlen(files[i]));
        ck_assert_ptr_null(strstr(text_of("b.yaml"), LINE));
        assert_becomes(wrong(LINE), "xfail", "by hand");
        assert_becomes(wrong(OTHER), "xfail", WRONG_VALUES);
    }
}
END_TEST

START_TEST(file_that_cannot_take_more_is_left_alone)
{
    static const char *const files[] = {"my notes\n", "format: 1\nknown: []\n",
                                        "known:\n- {reason: r, pattern: shift}\nformat: 1\n"};
    for (int i = 0; i < COUNT(files); i++) {
        write_text("b.yaml", files[i]);
        ck_assert(!write_run("d", wrong(LINE), NULL));
        ck_assert_str_eq(text_of("b.yaml"), files[i]);
    }
    assert_contains(problem.text, "must end with \"known:\"");
}
END_TEST

START_TEST(clean_run_gives_a_file_that_can_grow)
{
    static const char elsewhere[] = "copy dtype=u8 x.values=@gone.npy seed=0 gen=1";
    ck_assert(write_run("d", record_for(LINE, STATUS_PASS, "cpu", NULL), NULL));
    assert_becomes(wrong(elsewhere), "fail", WRONG_VALUES);
    ck_assert(write_run("d", wrong(elsewhere), NULL));
    assert_becomes(wrong(elsewhere), "xfail", WRONG_VALUES);
}
END_TEST

START_TEST(run_that_ended_early_is_refused)
{
    ck_assert(
        !write_run("d", wrong(LINE), json_pack("{ss ss}", "type", "summary", "stopped", "!")));
    assert_contains(problem.text, "ended early");
    ck_assert(!write_run("d", wrong(LINE), json_pack("{ss sb}", "type", "case", "not_run", 1)));
    ck_assert_int_ne(access("b.yaml", F_OK), 0);
}
END_TEST

START_TEST(what_could_not_be_read_back_is_not_written)
{
    enum { FITS = 45000, TOO_MANY = 100000 };
    json_t *records = json_array();
    char line[128];
    for (int i = 1; i <= TOO_MANY; i++) {
        snprintf(line, sizeof line, "copy dtype=u8 shape=3x%d layout=padded seed=0 gen=1", i);
        json_array_append_new(records, wrong(line));
        if (i == FITS)
            ck_assert_msg(write_records(records), "%s", problem.text);
    }
    ck_assert(!write_records(records));
    assert_contains(problem.text, "limit of 4 MiB");
    assert_becomes(json_incref(json_array_get(records, FITS - 1)), "xfail", WRONG_VALUES);
    assert_becomes(json_incref(json_array_get(records, FITS)), "fail", WRONG_VALUES);
    json_decref(records);
}
END_TEST

START_TEST(wrong_expectation_is_never_excused)
{
    write_text("all.yaml", "format: 1\nknown:\n- {reason: r, pattern: '*'}\n");
    twinop(1, "validate --device reference --baseline all.yaml --report r.jsonl " WRONG);
    ck_assert(!write_records(records_of("r.jsonl")));
    assert_contains(problem.text, "the fault is not the device's");
}
END_TEST

#define RUN "validate d.yaml --jobs 1 --shrink-time 0 "
/* Length 5 fails in every variant but portable, and differently in each. */
#define FAULTS                                                                               \
    "wrong-bit if length=3; crash if length=5 and options~-DALIGNED=1; overrun if length=5 " \
    "and options!~-DGROUP=64"

START_TEST(written_baseline_passes_the_same_run_and_no_worse_one)
{
    write_text("d.yaml",
               "format: 1\nop: copy\nsweeps:\n- {dtype: u8, shape: 3..6, variant: all}\n");
    inject(FAULTS);
    twinop(1, RUN "--report r.jsonl");
    ck_assert_msg(write_records(records_of("r.jsonl")), "%s", problem.text);
    twinop(0, RUN "--baseline b.yaml --no-xpass");
    inject(FAULTS "; wrong-bit if length=6 and options~-DALIGNED=1");
    twinop(1, RUN "--baseline b.yaml");
    inject(FAULTS "; overrun if length=5");
    twinop(1, RUN "--baseline b.yaml");
    inject("");
    twinop(0, RUN "--baseline b.yaml --report r.jsonl");
    const json_t *records = records_of("r.jsonl");
    ck_assert_int_eq(integer_field(json_array_get(records, json_array_size(records) - 1), "xpass"),
                     2);
    refused(RUN "--baseline b.yaml --device reference", "for another device");
}
END_TEST

SUITE("baseline writer", text_of_drivers_and_users_stays_text,
      flaky_case_is_written_so_that_its_pass_is_quiet,
      existing_file_keeps_its_bytes_and_gains_only_what_it_lacks,
      file_that_cannot_take_more_is_left_alone, clean_run_gives_a_file_that_can_grow,
      run_that_ended_early_is_refused, what_could_not_be_read_back_is_not_written,
      wrong_expectation_is_never_excused, written_baseline_passes_the_same_run_and_no_worse_one)
