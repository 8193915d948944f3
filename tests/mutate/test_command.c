/* `twinop mutate` on a user's kernel, whose first lines each have one mutant with a known fate. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/command/subprocess.h"
#include "tests/faults/faults.h"
#include "validation/support/memory.h"

#define RUN "mutate k.yaml --report r.jsonl "

static void write_kernel(void)
{
    write_text("k.cl", "\ufeff#define FAR 0\r\n"  /* crashes */
                       "#define ROOM 8\r\n"       /* survives */
                       "#define FIRST 0\r\n"      /* gives wrong values */
                       "#define WIDTH 2\r\n"      /* does not build */
                       "#define STEP 1\r\n"       /* hangs */
                       "#define SPARE 3\r\n"      /* is not used */
                       "#define LONG_ROW 100\r\n" /* is in a branch that no case enters */
                       "#ifdef ANOTHER_DEVICE\r\n"
                       "#define FIRST 2\r\n"
                       "#endif\r\n"
                       "#define PASTE(a, b) a##b\r\n"
                       "#define VECTOR(n) PASTE(float, n)\r\n"
                       "kernel void k(global const float *x, global volatile float *y, int n) {\r\n"
                       "    VECTOR(WIDTH) room[ROOM];\r\n"
                       "    for (long i = FIRST; i < n; i += STEP)\r\n"
                       "        y[i + FAR * 0x100000000000000] = x[n > 50 ? LONG_ROW : i];\r\n"
                       "}\r\n");
    write_text("k.yaml",
               "format: 1\nop: copy\nsweeps: [{shape: [3, 5]}]\n"
               "kernel: {source: k.cl, entry: k, args: [x, y, {int: x.size}], global: [1],"
               " dtype: [f32]}\n");
}

static const json_t *mutant_at(const json_t *records, int line)
{
    for (size_t i = 0; i < json_array_size(records); i++)
        if (integer_field(json_array_get(records, i), "line") == line)
            return json_array_get(records, i);
    ck_abort_msg("line %d has no mutant", line);
}

START_TEST(each_mutant_meets_its_fate_whatever_ran_before_it)
{
    static const char *const fates[][2] = {
        {"killed", "crash"},   {"survived", ""},  {"killed", "fail"}, {"invalid", ""},
        {"killed", "timeout"}, {"unreached", ""}, {"survived", ""}};
    write_kernel();
    write_text("why.yaml", "\ufeffformat: 1\r\nsurvivors:\r\n"
                           "  - {file: k.cl, changes: [ROOM 7], reason: It is spare.}\r\n");
    shell(1, "mkdir tmp && TMPDIR=tmp \"$TWINOP\" " RUN
             "--file k.cl:1-9 --jobs 1 --reasons why.yaml --min-score 60.1");
    const json_t *records = records_of("r.jsonl");
    ck_assert_uint_eq(json_array_size(records), 10);
    for (int i = 0; i < COUNT(fates); i++) {
        assert_field(mutant_at(records, i + 1), "status", fates[i][0]);
        assert_field(mutant_at(records, i + 1), "failed_as", fates[i][1]);
    }
    assert_field(mutant_at(records, 9), "status", "unreached");
    assert_contains(text_field(mutant_at(records, 3), "case"), "shape=");
    ck_assert_int_eq(integer_field(mutant_at(records, 2), "cases_run"), 2);
    assert_contains(out, "k.cl:2:14: constant: `8` to `7`\n    #define ROOM 7\n  It is spare.\n");
    assert_contains(out, "8 mutants: 3 killed, 2 survived, 1 invalid, 2 unreached");
    assert_contains(out, "over ten times slower: 1\n");
    assert_contains(out, "score: 60.0% (3 of 5)");
    assert_contains(err, "below --min-score");
    ck_assert_int_eq(rmdir("tmp"), 0);
    refused("report r.jsonl", "a report of `twinop mutate`");
}
END_TEST

/* The survey makes two launches, so the third is the first mutant's. */
START_TEST(on_a_gpu_a_stall_is_no_kill_and_an_endless_loop_is)
{
    write_kernel();
    inject("ampere; hang if count=3");
    twinop(0, RUN "--file k.cl:2 --jobs 1");
    assert_contains(out, "0 killed, 1 survived");
    inject("ampere");
    twinop(0, RUN "--file k.cl:2-3 --file k.cl:5-7 --jobs 3");
    assert_contains(out, "2 killed, 2 survived");
    assert_field(mutant_at(records_of("r.jsonl"), 5), "failed_as", "timeout");
}
END_TEST

START_TEST(survivors_do_not_fail_a_run_and_a_limit_on_cases_is_told)
{
    write_kernel();
    twinop(0, RUN "--file k.cl:2 --max-cases 1");
    assert_contains(out, "stopped it after 1 of 2 cases");
    twinop(2, RUN "--file k.cl:6");
    assert_contains(err, "no mutant ran");
}
END_TEST

START_TEST(a_hint_is_tried_first_and_is_not_believed)
{
    write_kernel();
    shell(0, "sed -i 's/\\[3, 5]/1..30/' k.yaml && sed -i 's/n > 50 ? LONG_ROW : i/i + (n == 17) * "
             "SLIP/' k.cl"
             "&& sed -i '6s/SPARE 3/SLIP 0/' k.cl");
    twinop(0, "mutate k.yaml --report old.jsonl --file k.cl:6");
    ck_assert_int_gt(integer_field(mutant_at(records_of("old.jsonl"), 6), "cases_run"), 1);
    shell(0, "sed -i '1a\\\n' k.cl");
    twinop(0, RUN "--file k.cl:7 --hints old.jsonl --max-cases 1");
    assert_contains(out, "1 killed, 0 survived");
    shell(0, "sed -i 's/n == 17/n == 99/' k.cl");
    twinop(0, RUN "--file k.cl:7 --hints old.jsonl");
    assert_contains(out, "0 killed, 1 survived");
    ck_assert_int_eq(integer_field(mutant_at(records_of("r.jsonl"), 7), "cases_run"), 30);
    twinop(0, "validate k.yaml --report cases.jsonl");
    refused(RUN "--hints cases.jsonl", "cases.jsonl:1: it is no report of `twinop mutate`");
}
END_TEST

START_TEST(a_second_pass_takes_only_the_survivors)
{
    write_kernel();
    twinop(0, "mutate k.yaml --report old.jsonl --file 'k.cl:1-7'");
    shell(0, "\"$TWINOP\" mutate k.yaml --list --survivors-of old.jsonl | cut -d: -f2 | xargs");
    ck_assert_str_eq(out, "2 7\n");
    refused(RUN "--survivors-of k.yaml", "k.yaml:1");
}
END_TEST

START_TEST(a_sample_is_of_reached_mutants_and_follows_the_seed)
{
    write_kernel();
    shell(0, "list() { \"$TWINOP\" mutate k.yaml --list --file 'k.*:1-9' \"$@\"; };"
             "list --sample 99 | cut -d: -f2 | xargs;"
             "list --sample 3 >a && list --sample 3 | cmp - a && wc -l <a &&"
             "! list --sample 3 --seed 1 | cmp -s - a");
    ck_assert_str_eq(out, "1 2 3 4 5 7\n3\n");
}
END_TEST

START_TEST(a_case_that_fails_with_no_mutant_is_no_evidence)
{
    write_kernel();
    write_text("r.jsonl", "an earlier run's");
    shell(0, "sed -i 's/\\[3, 5]/[3, 60]/' k.yaml");
    refused(RUN, "a case fails with no mutant");
    ck_assert_str_eq(text_of("r.jsonl"), "");
    write_text("known.yaml", "format: 1\nknown: [{reason: long rows, pattern: copy kernel=k.yaml, "
                             "where: x.size > 50}]\n");
    twinop(0, RUN "--baseline known.yaml --file k.cl:2");
    assert_contains(out, "known failures, left out: 1");
    assert_contains(out, "0 killed, 1 survived");
}
END_TEST

START_TEST(ctrl_c_keeps_the_mutants_that_are_known)
{
    write_kernel();
    write_text("r.jsonl", "");
    const pid_t runner = shell_start("exec \"$TWINOP\" " RUN "--file k.cl:2-99 --jobs 1");
    while (!strstr(text_of("r.jsonl"), "survived"))
        usleep(10000);
    ck_assert_int_eq(kill(runner, SIGINT), 0);
    shell_finish(runner, 130);
    assert_contains(out, "#define ROOM 7");
    assert_field(mutant_at(records_of("r.jsonl"), 2), "status", "survived");
    ck_assert_ptr_null(strstr(text_of("r.jsonl"), "summary"));
}
END_TEST

START_TEST(bad_input_is_refused_with_its_cause)
{
    write_kernel();
    refused("mutate --report r.html", "mutate writes only .jsonl");
    refused("mutate --kind barier", "did you mean \"barrier\"");
    refused("mutate --min-score 101", "from 0 to 100");
    refused("mutate --op copy --device reference", "no kernel to mutate");
    refused("mutate k.yaml --file other.cl", "--file other.cl names no line");
    refused("mutate k.yaml --kind barrier", "no such mutant");
    write_text("why.yaml", "format: 1\nsurvivors:\n  - {file: k.cl, changes: x}\n");
    refused("mutate k.yaml --reasons why.yaml", "why.yaml:3: a survivor needs \"reason\"");
}
END_TEST

SUITE("mutate", each_mutant_meets_its_fate_whatever_ran_before_it,
      on_a_gpu_a_stall_is_no_kill_and_an_endless_loop_is,
      survivors_do_not_fail_a_run_and_a_limit_on_cases_is_told,
      a_hint_is_tried_first_and_is_not_believed, a_second_pass_takes_only_the_survivors,
      a_sample_is_of_reached_mutants_and_follows_the_seed,
      a_case_that_fails_with_no_mutant_is_no_evidence, ctrl_c_keeps_the_mutants_that_are_known,
      bad_input_is_refused_with_its_cause)
