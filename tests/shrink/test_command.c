/* `twinop shrink`, and the causes of `validate`, on a driver with planted faults. */
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/command/subprocess.h"
#include "tests/faults/faults.h"
#include "validation/support/memory.h"

#define BIG "'copy dtype=f32 shape=5x9x131 layout=padded seed=7'"

static void assert_shrinks(const char *faults, const char *arguments, const char *least)
{
    char *command = formatted("shrink --shrink-time 250 %s", arguments);
    char *line = formatted("%s seed=0 gen=1\n", least);
    inject(faults);
    twinop(0, command);
    ck_assert_str_eq(out, line);
    ck_assert_msg(!strstr(err, "may not be least"), "%.1500s", err);
    ck_assert(!driver_in_use());
    free(command);
    free(line);
}

START_TEST(least_line_is_all_of_stdout_and_fails_again)
{
    assert_shrinks("wrong-tail if length>64", BIG, "copy dtype=f32 shape=65");
    assert_contains(err, "y: 1 of 65 elements is wrong");
    shell(1, "\"$TWINOP\" validate --shrink-time 0 --case \"$(\"$TWINOP\" shrink " BIG ")\"");
}

/* Tiles are tried only so far from the wrong element, so this needs the record to say where. */
START_TEST(rare_value_is_cut_out_of_a_large_tensor)
{
    assert_shrinks("wrong-bit if f32>3.5 and f32<3.50002",
                   "'copy dtype=f32 shape=1000x1000 seed=3'",
                   "copy dtype=f32 shape=scalar x.values=3.50001");
    assert_contains(err, "of 1000000 elements are wrong");
    ck_assert_msg(!strstr(err, "x1000"), "it did not leap to the element: %.1500s", err);
}

START_TEST(each_failure_keeps_its_own_kind_among_smaller_ones)
{
    static const char faults[] = "crash if length>100; abort if length=30; overrun if length=20; "
                                 "wrong-bit if length<10";
    assert_shrinks(faults, BIG, "copy dtype=f32 shape=101");
    assert_contains(err, "SIGSEGV");
    assert_shrinks(faults, "'copy dtype=f32 shape=4x5'", "copy dtype=f32 shape=20");
}

START_TEST(hang_is_shrunk)
{
    inject("");
    twinop(0, "validate --case " BIG); /* so that the driver's cache has the kernel */
    assert_shrinks("hang if length>40", BIG " --timeout 5", "copy dtype=f32 shape=41");
    ck_assert_int_le(fault_count(0), 4);
}

START_TEST(fault_that_shows_one_time_in_ten_is_shrunk)
{
    assert_shrinks("wrong-bit if length>20 and count%10=0", "'copy dtype=f32 shape=7x9'",
                   "copy dtype=f32 shape=21");
    assert_contains(err, "--repeat 100");
}

START_TEST(failing_variant_is_pinned)
{
    assert_shrinks("wrong-bit if options~-DALIGNED=1", "'copy dtype=f32 shape=7x9 variant=all'",
                   "copy dtype=f32 shape=scalar x.values=0 variant=gpu");
}

START_TEST(line_that_fails_only_in_a_used_worker_is_not_the_answer)
{
    inject("wrong-bit if length>500; wrong-bit if length<500 and own-count>40");
    twinop(0, "shrink 'copy dtype=f32 shape=900' --shrink-time 250");
    assert_contains(err, "may not be least");
    char *again = formatted("validate --shrink-time 0 --case '%s'", out);
    twinop(1, again);
    free(again);
}

START_TEST(time_limit_and_interrupt_give_the_best_so_far)
{
    inject("wrong-bit");
    twinop(0, "shrink --shrink-time 0 'copy shape=9x9' --seed 4");
    ck_assert_str_eq(out, "copy dtype=f32 shape=9x9 seed=4 gen=1\n");
    assert_contains(err, "may not be least");

    inject("wrong-bit if length>300; hang if length=511");
    const pid_t child = shell_start("exec \"$TWINOP\" shrink 'copy shape=9x519' --shrink-time 250");
    while (!fault_count(1) && waitpid(child, NULL, WNOHANG) == 0)
        usleep(10000);
    kill(child, SIGINT);
    shell_finish(child, 130);
    assert_contains(out, "copy dtype=f32 shape=");
    ck_assert_ptr_null(strstr(out, "9x519"));
    assert_contains(err, "may not be least");
}

START_TEST(case_with_nothing_to_shrink_is_refused)
{
    refused("shrink 'copy dtype=f32 shape=9x9'", "the case passes");
    refused("shrink 'copy x.values=1 y.expect=2'", "the reference differs from y.expect");
    refused("shrink 'copy shape=3 refuse=invalid'", "accepted what should be refused");
    refused("shrink 'copy shape=3' --device reference", "is skipped");
    refused("shrink", "one case line");
    refused("shrink copy shape=3", "in quotes");
    refused("shrink 'copy shpe=3'", "did you mean \"shape\"");
    refused("shrink 'less a.shape=3 b.shape=4'", "do not broadcast");
}

static const json_t *cause_with(const json_t *records, const char *symptom)
{
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        if (field_is(record, "type", "cause") && strstr(text_field(record, "symptom"), symptom))
            return record;
    }
    ck_abort_msg("no cause has the symptom %s", symptom);
    return NULL;
}

#define THREE_CAUSES                                                                        \
    "validate --report run.jsonl --case 'copy dtype=f32 shape=300' --case 'copy dtype=f32 " \
    "shape=9x9' " WRONG

START_TEST(validate_shrinks_a_case_of_each_cause)
{
    inject("crash if length>200; wrong-tail if length>32");
    twinop(1, THREE_CAUSES " --shrink-time 250");
    const json_t *records = records_of("run.jsonl"), *crash = cause_with(records, "SIGSEGV");
    const json_t *shrunk = json_object_get(crash, "shrunk");
    assert_field(shrunk, "case", "copy dtype=f32 shape=201 seed=0 gen=1");
    assert_field(shrunk, "status", "crash");
    ck_assert(json_is_true(json_object_get(shrunk, "least")));
    assert_contains(text_field(shrunk, "command"), "validate --case 'copy dtype=f32 shape=201 ");
    assert_contains(text_field(crash, "repro"), "repro 'copy dtype=f32 shape=201 ");
    assert_field(json_object_get(cause_with(records, "wrong values"), "shrunk"), "case",
                 "copy dtype=f32 shape=33 seed=0 gen=1");
    ck_assert_ptr_null(json_object_get(cause_with(records, "expected"), "shrunk"));

    twinop(1, THREE_CAUSES " --shrink-time 0");
    crash = cause_with(records_of("run.jsonl"), "SIGSEGV");
    ck_assert_ptr_null(json_object_get(crash, "shrunk"));
    assert_contains(text_field(crash, "repro"), "repro 'copy dtype=f32 shape=300 ");
}

START_TEST(a_cause_does_not_shrink_into_another_that_shows_alike)
{
    write_text("a.yaml", "format: 1\nop: copy\nsweeps: [{shape: 1..200}]");
    inject("wrong-bit if length<20; wrong-bit if length>128");
    twinop(1, "validate a.yaml --shrink-time 250");
    assert_contains(out, "least case: copy dtype=f32 shape=129 ");
    assert_contains(out, "least case: copy dtype=f32 shape=scalar ");
}
END_TEST

SUITE("shrink", least_line_is_all_of_stdout_and_fails_again,
      rare_value_is_cut_out_of_a_large_tensor, each_failure_keeps_its_own_kind_among_smaller_ones,
      hang_is_shrunk, fault_that_shows_one_time_in_ten_is_shrunk, failing_variant_is_pinned,
      line_that_fails_only_in_a_used_worker_is_not_the_answer,
      time_limit_and_interrupt_give_the_best_so_far, case_with_nothing_to_shrink_is_refused,
      validate_shrinks_a_case_of_each_cause, a_cause_does_not_shrink_into_another_that_shows_alike)
