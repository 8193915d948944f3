/* Each fault costs its own case, under the right status, and no other. */
#include <stdlib.h>

#include "tests/faults/runs.h"
#include "validation/support/memory.h"

static void assert_launch_is_known(int number)
{
    assert_says(number, "build_options", "-DT=u32");
    ck_assert_str_ne(text_field(record_of(number), "variant"), "");
    const json_t *launch = json_array_get(json_object_get(record_of(number), "launches"), 0);
    assert_field(launch, "kernel", "elementwise");
    ck_assert_uint_eq(json_array_size(json_object_get(launch, "global")), 1);
}

static void run_with_every_fault(int jobs)
{
    write_rows(15);
    inject("crash if length=2; abort if length=4; exit if length=5; no-memory if length=7;"
           "lose if length=8; wrong-bit if length=10; lost-group if length=12;"
           "overrun if length=13; print if length=14");
    validate_rows(1, "--jobs %d", jobs);
    assert_verdicts(".C.CC.EE.F.FF..");
    assert_says(2, "signal", "SIGSEGV");
    assert_says(4, "signal", "SIGABRT");
    assert_says(4, "output", FAULT_MESSAGE);
    assert_says(5, "reason", "exited with status 0");
    assert_says(7, "reason", "CL_MEM_OBJECT_ALLOCATION_FAILURE");
    assert_says(8, "reason", "CL_OUT_OF_RESOURCES");
    assert_says(10, "reason", "1 of 10 elements is wrong");
    assert_says(10, "details", "y[9]");
    assert_says(12, "reason", "12 never written");
    assert_says(13, "reason", "the guard after y");
    static const int failed[] = {2, 4, 5, 7, 8, 10, 12, 13};
    for (int i = 0; i < COUNT(failed); i++) {
        assert_launch_is_known(failed[i]);
        ck_assert_int_eq(strstr(text_field(record_of(failed[i]), "output"), FAULT_MESSAGE) != NULL,
                         failed[i] == 4);
    }
    ck_assert(!driver_in_use());
}

START_TEST(one_worker_survives_every_fault)
{
    run_with_every_fault(1);
}
END_TEST

START_TEST(several_workers_survive_every_fault)
{
    run_with_every_fault(3);
}
END_TEST

/* The cases after the first hang finish long before it, and must wait for their turn. */
START_TEST(a_hang_in_a_launch_or_a_build_is_a_timeout)
{
    const int seconds = ample_seconds();
    write_rows(5);
    inject("hang if length=2; hang in build if options~-DT=u8");
    validate_rows(1, "--case 'copy dtype=u8 shape=1' --jobs 3 --timeout %d", seconds);
    assert_verdicts(".T...T");
    assert_says(2, "reason", "while running");
    assert_launch_is_known(2);
    assert_says(6, "reason", "while building");
    assert_says(6, "build_options", "-DT=u8");
    ck_assert(!driver_in_use());
}
END_TEST

START_TEST(a_bad_build_costs_only_the_cases_that_need_it)
{
    write_text("rows.yaml",
               "format: 1\nop: copy\nsweeps: [{zip: {dtype: [u8, f32, f16, f32, u8]}, shape: 3}]");
    inject("fail in build if options~-DT=u8; abort in build if options~-DT=u16");
    for (int jobs = 1; jobs <= 2; jobs++) {
        validate_rows(1, "--jobs %d", jobs);
        assert_verdicts("E.C.E");
        assert_says(1, "details", FAULT_MESSAGE);
        assert_says(5, "details", FAULT_MESSAGE);
        assert_says(1, "build_options", "-DT=u8");
        assert_says(3, "reason", "SIGABRT (Aborted) while building");
        assert_says(3, "output", FAULT_MESSAGE);
        assert_says(3, "build_options", "-DT=u16");
    }
}
END_TEST

START_TEST(a_buffer_that_is_refused_costs_one_case)
{
    write_text("rows.yaml", "format: 1\nop: copy\nsweeps: [{shape: [1, 600000, 3]}]");
    inject("no-memory in buffer if bytes>2000000");
    validate_rows(1, "--jobs 1");
    assert_verdicts(".E.");
}
END_TEST

/* The second loss has the first one's message, which is no reason to trust its worker. */
START_TEST(a_device_lost_again_and_again_spoils_no_other_case)
{
    write_rows(6);
    inject("lose if length%2");
    validate_rows(1, "--jobs 1");
    assert_verdicts("E.E.E.");
}
END_TEST

START_TEST(a_failure_that_poisons_its_worker_spoils_no_other_case)
{
    write_rows(5);
    inject("overrun if length=2; poison if length=2");
    validate_rows(1, "--jobs 1");
    assert_verdicts(".F...");
}
END_TEST

/* The device did give a wrong answer, so the run cannot pass; but the case is sound alone. */
START_TEST(the_victim_of_a_silent_poisoning_is_only_flaky)
{
    write_rows(5);
    inject("poison if length=2");
    validate_rows(1, "--jobs 1");
    assert_verdicts("..K..");
}
END_TEST

START_TEST(a_driver_that_cannot_unload_fails_the_run_but_no_case)
{
    static const char *const faults[] = {"crash in unload", "hang in unload"};
    const int seconds = ample_seconds();
    write_rows(3);
    for (int i = 0; i < COUNT(faults); i++) {
        inject(faults[i]);
        validate_rows(1, "--jobs 1 --report r.xml --timeout %d", seconds);
        assert_verdicts("...");
        assert_says(-1, "unloading", i ? "no answer" : "SIGSEGV");
        assert_contains(text_of("r.xml"), "<error");
        ck_assert(!driver_in_use());
        twinop(1, "report r.jsonl");
    }
}
END_TEST

START_TEST(the_command_in_a_record_shows_the_crash_again)
{
    write_rows(3);
    inject("crash if length=2");
    validate_rows(1, "--jobs 2");
    char *again = formatted("%s --shrink-time 0", text_field(record_of(2), "command"));
    shell(1, again);
    assert_contains(out, "CRASH copy dtype=f32 shape=2 ");
    inject("");
    shell(0, again);
    free(again);
}
END_TEST

START_TEST(what_a_driver_prints_stays_out_of_the_results)
{
    write_rows(3);
    inject("hostile; print if length=1; abort if length=2");
    validate_rows(1, "--report r.tap");
    assert_verdicts(".C.");
    assert_says(2, "output", "<script>alert(1)</script>");
    ck_assert(!strchr(out, '\033') && !strstr(out, "\nok 1"));
    shell(0, "grep -v '^#' r.tap | cut -d- -f1");
    ck_assert_str_eq(out, "TAP version 13\n1..3\nok 1 \nnot ok 2 \nok 3 \n");
}
END_TEST

START_TEST(the_case_that_kills_the_device_keeps_its_own_failure)
{
    write_rows(3);
    inject("crash if length=3; die if length=3");
    validate_rows(1, "--jobs 1");
    assert_verdicts("..C");
    assert_says(3, "signal", "SIGSEGV");
}
END_TEST

/* Only the tuned program goes bad, so the pulse is sound. Each case passes in a new process. */
START_TEST(a_worker_that_goes_bad_makes_no_steady_failure)
{
    write_rows(6);
    inject("wrong-bit if options!~-DGROUP=64 and own-count>2");
    validate_rows(1, "--jobs 1");
    ck_assert_msg(!strchr(verdicts(), 'F'), "%s", verdicts());
}
END_TEST

START_TEST(every_failed_build_has_its_options)
{
    write_rows(2);
    inject("fail in build if options!~-DGROUP=64");
    validate_rows(1, "--jobs 1");
    assert_says(2, "build_options", "-DT=u32");
}
END_TEST

START_TEST(what_a_driver_prints_in_a_passing_case_stays_text)
{
    write_rows(1);
    inject("hostile; print");
    validate_rows(0, "--jobs 1");
    ck_assert_ptr_null(strchr(err, '\033'));
}
END_TEST

static const char *map_row(int number, size_t row)
{
    const json_t *map = json_object_get(record_of(number), "map");
    return json_string_value(json_array_get(json_object_get(map, "cells"), row));
}

/* The second is 2 by 2 elements to a cell, of which one is wrong. */
START_TEST(a_map_shows_where_the_wrong_elements_lie)
{
    write_text("rows.yaml", "format: 1\nop: copy\nsweeps: [{shape: [2x11, 32x96]}]");
    inject("wrong-tail if length=22; wrong-bit if length=3072");
    validate_rows(1, "--jobs 1");
    ck_assert_str_eq(map_row(1, 0), "00000000000");
    ck_assert_str_eq(map_row(1, 1), "00000999999");
    ck_assert_uint_eq(strspn(map_row(2, 14), "0"), 48);
    ck_assert_uint_eq(strspn(map_row(2, 15), "0"), 47);
    ck_assert_str_eq(map_row(2, 15) + 47, "3");
}
END_TEST

SUITE("isolation", one_worker_survives_every_fault, several_workers_survive_every_fault,
      a_hang_in_a_launch_or_a_build_is_a_timeout, a_bad_build_costs_only_the_cases_that_need_it,
      a_buffer_that_is_refused_costs_one_case, a_device_lost_again_and_again_spoils_no_other_case,
      a_failure_that_poisons_its_worker_spoils_no_other_case,
      the_victim_of_a_silent_poisoning_is_only_flaky,
      a_driver_that_cannot_unload_fails_the_run_but_no_case,
      the_command_in_a_record_shows_the_crash_again, what_a_driver_prints_stays_out_of_the_results,
      the_case_that_kills_the_device_keeps_its_own_failure,
      a_worker_that_goes_bad_makes_no_steady_failure, every_failed_build_has_its_options,
      what_a_driver_prints_in_a_passing_case_stays_text, a_map_shows_where_the_wrong_elements_lie)
