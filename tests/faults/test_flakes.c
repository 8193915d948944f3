/* Faults that come and go. */
#include "tests/faults/runs.h"

START_TEST(a_failure_that_does_not_come_back_is_flaky_and_fails_the_run)
{
    write_rows(7);
    for (int jobs = 1; jobs <= 3; jobs += 2) {
        inject("wrong-bit if length=2 and count=1; crash if length=4 and count=1;"
               "lose if length=6 and count=1");
        validate_rows(1, "--jobs %d", jobs);
        assert_verdicts(".K.K.K.");
        assert_says(2, "reason", "in 1 of 2 runs");
        assert_says(2, "details", "y[1]");
        assert_says(4, "signal", "SIGSEGV");
        assert_says(6, "reason", "CL_OUT_OF_RESOURCES");
    }
}
END_TEST

START_TEST(a_small_wrong_case_gets_four_runs_and_a_crash_two)
{
    write_rows(4);
    inject("wrong-bit if length=1 and count<4; wrong-bit if length=2 and count<5;"
           "crash if length=3 and count<3; none if length=4");
    validate_rows(1, "--jobs 1");
    assert_verdicts("KFC.");
    assert_says(1, "reason", "in 3 of 4 runs");
    ck_assert_int_eq(fault_count(1), 4);
    ck_assert_int_eq(fault_count(2), 2);
    ck_assert_int_eq(fault_count(3), 1);
}
END_TEST

/* The pulse is the only launch of length 64. */
START_TEST(a_fault_of_one_time_in_ten_makes_no_steady_failure)
{
    write_rows(30);
    inject("wrong-bit if length<64 and count%10=0");
    validate_rows(1, "--jobs 1");
    assert_verdicts(".........K........K........K..");
}
END_TEST

START_TEST(repeat_finds_what_one_run_misses)
{
    static const char rare[] = "wrong-bit if length=2 and count%10=0;"
                               "crash if length=3 and count%10=0; none if length=4";
    write_rows(4);
    inject(rare);
    validate_rows(0, "--repeat 9");
    assert_verdicts("....");
    inject(rare);
    validate_rows(1, "--repeat 25");
    assert_verdicts(".KK.");
    assert_says(2, "reason", "in 1 of 10 runs");
    assert_says(3, "reason", "in 1 of 10 runs");
    assert_says(2, "command", "--repeat 25");
    ck_assert_int_eq(fault_count(2), 25);
}
END_TEST

/* The round before has left the right answer in the device's buffer. */
START_TEST(each_round_starts_from_fresh_poison)
{
    write_rows(1);
    inject("lost-group if count=3");
    validate_rows(1, "--repeat 3");
    assert_verdicts("K");
    assert_says(1, "reason", "never written");
}
END_TEST

START_TEST(repeat_leaves_a_steady_failure_a_failure)
{
    write_rows(3);
    inject("wrong-bit if length=1; crash if length=2");
    validate_rows(1, "--repeat 50");
    assert_verdicts("FC.");
}
END_TEST

START_TEST(a_known_failure_does_not_hide_a_crash_in_its_second_run)
{
    write_rows(1);
    write_text("known.yaml", "format: 1\nknown: [{reason: any, pattern: copy, status: fail}]");
    inject("wrong-bit if length=1 and count=1; crash if length=1 and count>1");
    validate_rows(1, "--jobs 1 --baseline known.yaml");
    assert_verdicts("C");
    assert_field(json_array_get(json_object_get(record_of(1), "also"), 0), "status", "xfail");
}
END_TEST

START_TEST(a_written_baseline_does_not_hide_a_later_variant)
{
    write_text("rows.yaml", "format: 1\nop: copy\nsweeps: [{shape: 7, variant: all}]");
    inject("wrong-bit if length=7 and options~-DGROUP=64");
    validate_rows(1, "--jobs 1");
    twinop(1, "report r.jsonl --write-baseline known.yaml");
    twinop(0, "validate rows.yaml --baseline known.yaml");
    inject("wrong-bit if length=7 and options~-DGROUP=64; wrong-bit if options~-DALIGNED=1");
    validate_rows(1, "--baseline known.yaml");
    assert_says(1, "variant", "gpu");
}
END_TEST

SUITE("flakes", a_failure_that_does_not_come_back_is_flaky_and_fails_the_run,
      a_small_wrong_case_gets_four_runs_and_a_crash_two,
      a_fault_of_one_time_in_ten_makes_no_steady_failure, repeat_finds_what_one_run_misses,
      each_round_starts_from_fresh_poison, repeat_leaves_a_steady_failure_a_failure,
      a_known_failure_does_not_hide_a_crash_in_its_second_run,
      a_written_baseline_does_not_hide_a_later_variant)
