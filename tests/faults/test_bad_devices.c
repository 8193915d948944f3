/* Devices that fail everything, and drivers that cannot even be listed. */
#include <stdlib.h>

#include "tests/faults/runs.h"
#include "validation/support/memory.h"

enum { MANY = 60 };

/* Where the workers had got to at the end is up to the scheduler. */
static void assert_ended_early(size_t passes, const char *failure, const char *finding)
{
    const char *found = verdicts();
    ck_assert_uint_eq(strlen(found), MANY);
    ck_assert_uint_eq(strspn(found, "."), passes);
    ck_assert_ptr_null(strchr(found + passes, '.'));
    assert_contains(found, failure);
    ck_assert(found[MANY - 1] == 's' && json_is_true(json_object_get(record_of(MANY), "not_run")));
    assert_says(-1, "stopped", "fails everything");
    assert_says(-1, "stopped", finding);
    assert_contains(err, finding);
    ck_assert(!driver_in_use());
}

START_TEST(a_device_that_cannot_be_opened_ends_the_run_early)
{
    write_rows(MANY);
    inject("abort in context");
    validate_rows(1, "--jobs 3");
    assert_ended_early(0, "C", "SIGABRT");
}
END_TEST

START_TEST(a_device_that_dies_ends_the_run_early_and_resume_keeps_only_its_death)
{
    write_rows(MANY);
    inject("die if count>5");
    validate_rows(1, "--jobs 1");
    assert_ended_early(5, "E", "CL_OUT_OF_RESOURCES");
    inject("none");
    twinop(1, "validate --resume r.jsonl");
    ck_assert_int_eq(strncmp(verdicts(), ".....E", 6), 0);
    ck_assert_uint_eq(strspn(verdicts() + 6, "."), MANY - 6);
    ck_assert(has_summary() && !json_object_get(record_of(-1), "stopped"));
    ck_assert_int_eq(fault_count(0), MANY - 6);
}
END_TEST

/* Copy is also the first operator that the pulse tries. */
START_TEST(one_broken_operator_does_not_end_the_run)
{
    write_rows(MANY);
    inject("fail in build if source~copy.cl");
    validate_rows(1, "--case 'greater shape=3 variant=portable' --jobs 2");
    ck_assert_uint_eq(strspn(verdicts(), "E"), MANY);
    ck_assert_str_eq(verdicts() + MANY, ".");
    ck_assert(has_summary() && !json_object_get(record_of(-1), "stopped"));
}
END_TEST

static void assert_faulty_icd_is_left_out(const char *reason)
{
    assert_verdicts("..");
    assert_contains(err, "faulty.icd");
    const json_t *broken = json_object_get(record_of(0), "broken_drivers");
    ck_assert_uint_eq(json_array_size(broken), 1);
    assert_contains(text_field(json_array_get(broken, 0), "driver"), "faulty.icd");
    assert_contains(text_field(json_array_get(broken, 0), "reason"), reason);
    ck_assert(!driver_in_use());
}

START_TEST(a_driver_that_crashes_when_listed_hides_no_other)
{
    static const char *const faults[][2] = {{"crash in icd-platform", "SIGSEGV"},
                                            {"abort in icd-devices", FAULT_MESSAGE},
                                            {"exit in icd-devices", "exited with status 0"}};
    twinop(0, "devices --json >sound.json");
    add_faulty_icd();
    write_rows(2);
    for (int i = 0; i < COUNT(faults); i++) {
        inject(faults[i][0]);
        shell(
            0,
            "\"$TWINOP\" devices --json | grep name >names && grep name sound.json | cmp - names");
        assert_contains(err, faults[i][1]);
        validate_rows(0, "--jobs 1");
        assert_faulty_icd_is_left_out(faults[i][1]);
    }
}
END_TEST

START_TEST(a_driver_that_hangs_when_listed_hides_no_other)
{
    const int seconds = ample_seconds();
    add_faulty_icd();
    write_rows(2);
    inject("hang in icd-devices");
    validate_rows(0, "--timeout %d", seconds);
    assert_faulty_icd_is_left_out("no answer");
}
END_TEST

START_TEST(with_no_driver_that_can_be_listed_there_is_no_device)
{
    write_text("r.jsonl", "old");
    inject("crash in devices");
    refused("devices", "SIGSEGV");
    twinop(2, "validate " GOOD " --report r.jsonl");
    assert_verdicts("s");
    assert_says(-1, "stopped", "SIGSEGV");
}
END_TEST

START_TEST(a_crash_in_discovery_that_does_not_come_back_is_told)
{
    write_rows(1);
    inject("crash in devices if count=1");
    validate_rows(0, "--jobs 1");
    assert_contains(err, "SIGSEGV");
}
END_TEST

/* It works when tried alone, as one of two drivers with clashing libraries does. */
START_TEST(a_driver_that_crashes_only_among_others_hides_none)
{
    add_faulty_icd();
    write_rows(1);
    inject("crash in icd-platform if count!=2 and count!=3");
    validate_rows(0, "--jobs 1");
}
END_TEST

START_TEST(a_device_that_takes_one_process_gets_one_worker)
{
    write_rows(6);
    inject("fail in context if count>1");
    validate_rows(0, "--jobs 3");
    assert_verdicts("......");
    assert_contains(err, "fewer workers");
}
END_TEST

START_TEST(the_environment_stands_in_for_jobs)
{
    write_rows(6);
    setenv("TWINOP_JOBS", "3", 1);
    inject("fail in context if count>1");
    validate_rows(0, "--jobs 1");
    ck_assert_ptr_null(strstr(err, "fewer workers"));
    inject("fail in context if count>1");
    validate_rows(0, "--repeat 1");
    assert_contains(err, "fewer workers");
    setenv("TWINOP_JOBS", "many", 1);
    refused("validate rows.yaml", "TWINOP_JOBS: \"many\"");
}
END_TEST

START_TEST(a_device_that_once_fails_to_open_is_flaky_with_any_jobs)
{
    write_rows(6);
    inject("fail in context if count=1");
    validate_rows(1, "--jobs 2");
    ck_assert_ptr_nonnull(strchr(verdicts(), 'K'));
}
END_TEST

START_TEST(one_broken_variant_does_not_end_the_run)
{
    write_text("rows.yaml", "format: 1\nop: copy\nsweeps:\n- {shape: 1..40, variant: portable}\n"
                            "- {shape: 1, variant: cpu}");
    inject("wrong-bit if options~-DGROUP=64");
    validate_rows(1, "--jobs 1");
    ck_assert_uint_eq(strspn(verdicts(), "F"), 40);
    ck_assert_str_eq(verdicts() + 40, ".");
}
END_TEST

START_TEST(no_baseline_excuses_a_device_that_dies_at_the_end)
{
    write_rows(4);
    write_text("known.yaml", "format: 1\nknown: [{reason: any, pattern: copy, status: error}]");
    inject("die if length=3");
    twinop(1, "validate rows.yaml --jobs 1 --baseline known.yaml");
    assert_contains(err, "the device fails everything");
}
END_TEST

SUITE("bad devices", a_device_that_cannot_be_opened_ends_the_run_early,
      a_device_that_dies_ends_the_run_early_and_resume_keeps_only_its_death,
      one_broken_operator_does_not_end_the_run, a_driver_that_crashes_when_listed_hides_no_other,
      a_driver_that_hangs_when_listed_hides_no_other,
      with_no_driver_that_can_be_listed_there_is_no_device,
      a_crash_in_discovery_that_does_not_come_back_is_told,
      a_driver_that_crashes_only_among_others_hides_none,
      a_device_that_takes_one_process_gets_one_worker, the_environment_stands_in_for_jobs,
      a_device_that_once_fails_to_open_is_flaky_with_any_jobs,
      one_broken_variant_does_not_end_the_run, no_baseline_excuses_a_device_that_dies_at_the_end)
