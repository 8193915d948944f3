/* What a run tells: its exit status, the console, JSON Lines and TAP. */
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/command/subprocess.h"
#include "validation/support/memory.h"

#define ON_REFERENCE "validate --device reference "
#define SKIPPED "--case 'copy shape=1'"
#define REPORTS " --report r.jsonl --report r.tap"

static const json_t *record_at(size_t index)
{
    return json_array_get(records_of("r.jsonl"), index);
}

START_TEST(the_exit_status_tells_the_verdict)
{
    twinop(0, ON_REFERENCE GOOD " --no-skips");
    assert_contains(out, "1 case in ");
    twinop(0, ON_REFERENCE GOOD " " SKIPPED);
    assert_contains(out, "1 pass, 0 fail, 1 skip\n");
    assert_contains(out, "skipped 1: the reference alone");
    ck_assert_str_eq(err, "");
    twinop(1, ON_REFERENCE GOOD " " SKIPPED " --no-skips");
    assert_contains(err, "--no-skips");
    twinop(1, ON_REFERENCE WRONG " " GOOD);
    assert_contains(out, "1 pass, 1 fail\n");
    twinop(1, ON_REFERENCE "--case 'copy shape=1 refuse=invalid'");
    twinop(2, ON_REFERENCE SKIPPED);
    assert_contains(err, "no case ran");
}
END_TEST

START_TEST(json_lines_has_a_run_each_case_the_causes_and_a_summary)
{
    twinop(1, ON_REFERENCE GOOD " " WRONG " " SKIPPED " --seed 5 --judge standard" REPORTS);
    const json_t *records = records_of("r.jsonl"), *run = json_array_get(records, 0),
                 *summary = json_array_get(records, 5);
    ck_assert_uint_eq(json_array_size(records), 6);
    assert_field(json_array_get(records, 4), "type", "cause");
    assert_field(run, "type", "run");
    assert_field(run, "version", PACKAGE_VERSION);
    assert_field(json_object_get(run, "device"), "name", "reference");
    assert_field(run, "judge", "standard");
    ck_assert(integer_field(run, "format") == 1 && integer_field(run, "seed") == 5);
    assert_field(summary, "type", "summary");
    ck_assert_int_eq(integer_field(summary, "total"), 3);
    static const char *const statuses[] = {"pass", "fail", "skip"};
    for (int i = 0; i < COUNT(statuses); i++) {
        const json_t *record = json_array_get(records, 1 + (size_t)i);
        assert_field(record, "type", "case");
        assert_field(record, "op", "copy");
        assert_field(record, "status", statuses[i]);
        ck_assert_int_eq(integer_field(record, "index"), i);
        ck_assert_int_eq(*text_field(record, "reason") != 0, i > 0);
        ck_assert_int_eq(integer_field(summary, statuses[i]), 1);
    }
    assert_field(json_array_get(records, 3), "case", "copy dtype=f32 shape=1 seed=5 gen=1");
}
END_TEST

START_TEST(tap_has_a_plan_and_a_line_for_each_case)
{
    twinop(1, ON_REFERENCE GOOD " " WRONG " " SKIPPED REPORTS);
    assert_contains(text_of("r.tap"), "\n# first: y[0] is 1, expected 2\n");
    shell(0, "grep -v '^#' r.tap | sed 's/SKIP ..*/SKIP why/'");
    ck_assert_str_eq(out, "TAP version 13\n1..3\n"
                          "ok 1 - copy dtype=f32 x.values=1 y.expect=1 seed=0 gen=1\n"
                          "not ok 2 - copy dtype=f32 x.values=1 y.expect=2 seed=0 gen=1\n"
                          "ok 3 - copy dtype=f32 shape=1 seed=0 gen=1 # SKIP why\n");
}
END_TEST

START_TEST(shards_share_a_hash_and_keep_their_indices)
{
    twinop(0, ON_REFERENCE GOOD " " WRONG " --shard 1/2" REPORTS);
    char *hash = must(strdup(text_field(record_at(0), "selection")));
    twinop(1, ON_REFERENCE GOOD " " WRONG " --shard 2/2" REPORTS);
    assert_field(record_at(0), "selection", hash);
    assert_field(record_at(0), "shard", "2/2");
    ck_assert_int_eq(integer_field(record_at(1), "index"), 1);
    assert_contains(text_of("r.tap"), "1..1\n");
    assert_contains(text_of("r.tap"), "\nnot ok 1 - ");
    twinop(0, ON_REFERENCE GOOD " " SKIPPED " --shard 1/2" REPORTS);
    ck_assert_str_ne(text_field(record_at(0), "selection"), hash);
    free(hash);
}
END_TEST

/* PoCL's headers turn each builtin into one of their own. The quote tests the rerun's quoting. */
#define PLANTED " --build-options \"-Drsqrt=sqrt -D_cl_rsqrt=_cl_sqrt -DUNUSED='a'\""

START_TEST(a_wrong_kernel_fails_with_a_command_that_repeats_it)
{
    write_text("a.yaml", "format: 1\nop: mean_stddev_norm\nsweeps:\n- {name: rows, shape: 3x5}");
    twinop(0, "validate a.yaml" REPORTS);
    const double used = number_field(record_at(1), "tolerance_used");
    ck_assert(used > 0 && used <= 1);

    twinop(1, "validate a.yaml --seed 3 --judge standard" PLANTED REPORTS);
    json_t *failure = json_deep_copy(record_at(1));
    assert_field(failure, "status", "fail");
    assert_field(failure, "source", "a.yaml:4 rows");
    assert_contains(text_field(failure, "reason"), "15 of 15");
    assert_contains(text_field(failure, "build_options"), "-Drsqrt=sqrt");
    ck_assert(json_array_size(json_object_get(failure, "launches")));
    ck_assert(number_field(failure, "tolerance_used") > 1);
    static const char *const shown[] = {"FAIL mean_stddev_norm dtype=f32 shape=3x5 seed=3 gen=1\n",
                                        "first: y[0, 0] = ",
                                        "allowed ",
                                        "x[0, 0] = ",
                                        "variant: ",
                                        ", global "};
    for (int i = 0; i < COUNT(shown); i++)
        assert_contains(out, shown[i]);
    assert_contains(out, text_field(failure, "command"));

    char *again = formatted("%s --report r.jsonl", text_field(failure, "command"));
    shell(1, again);
    json_object_del(failure, "source");
    /* A driver's compiler says less once its own cache is warm. */
    json_t *repeated = json_array_get(records_of("r.jsonl"), 1);
    json_object_del(repeated, "output");
    json_object_del(failure, "output");
    ck_assert(json_equal(repeated, failure));
    json_decref(failure);
    free(again);
}
END_TEST

START_TEST(the_rerun_keeps_the_device_from_the_environment)
{
    setenv("TWINOP_DEVICE", "reference", 1);
    twinop(1, "validate " WRONG REPORTS);
    hide_devices();
    shell(1, text_field(record_at(1), "command"));
    assert_contains(out, "device: reference");
}
END_TEST

START_TEST(a_kernel_that_does_not_build_is_an_error)
{
    twinop(1, "validate " GOOD " --build-options -Dvoid=no_such_type" REPORTS);
    assert_field(record_at(1), "status", "error");
    assert_contains(text_field(record_at(1), "details"), "no_such_type");
    ck_assert_int_eq(integer_field(record_at(3), "error"), 1);
    assert_contains(text_of("r.tap"), "\nnot ok 1 - ");
    assert_contains(out, "ERROR copy ");
    assert_contains(out, "again: ");
    shell(0, "test $(wc -l <r.tap) -lt 50");
}
END_TEST

START_TEST(a_case_too_big_for_the_device_is_a_skip)
{
    twinop(0, "validate --case 'copy shape=500000x500000' " GOOD REPORTS);
    assert_field(record_at(1), "status", "skip");
    assert_contains(text_field(record_at(1), "reason"), "the device's largest buffer");
    assert_field(record_at(2), "status", "pass");
    ck_assert_str_ne(text_field(record_at(2), "variant"), "");
    const json_t *used = json_object_get(record_at(2), "tolerance_used");
    ck_assert(json_is_number(used) && json_number_value(used) == 0);
}
END_TEST

START_TEST(bench_counts_the_bytes_read_and_written)
{
    twinop(0, "bench --case 'copy shape=250000'" REPORTS);
    assert_contains(out, "of_copy");
    const json_t *record = record_at(1);
    ck_assert_double_eq_tol(number_field(record, "seconds") * number_field(record, "gbps") * 1e9,
                            2 * 4 * 250000, 100);
    ck_assert(number_field(record, "of_copy") > 0 && number_field(record, "gflops") > 0);
}
END_TEST

START_TEST(bad_input_leaves_reports_as_they_were)
{
    static const char *const mistakes[] = {"missing.yaml",
                                           "--case copy",
                                           "--op less",
                                           "--shard 2/2",
                                           "--device no-such-card",
                                           "--report r.txt",
                                           "--report missing/r.tap",
                                           "--report ./r.jsonl"};
    write_text("r.jsonl", "old");
    for (int i = 0; i < COUNT(mistakes); i++) {
        char *arguments = formatted(ON_REFERENCE GOOD REPORTS " %s", mistakes[i]);
        refused(arguments, "twinop: ");
        ck_assert_str_eq(text_of("r.jsonl"), "old");
        ck_assert_msg(access("r.tap", F_OK), "%s left a new report", mistakes[i]);
        free(arguments);
    }
}
END_TEST

START_TEST(a_report_that_cannot_be_written_is_status_2)
{
    ck_assert_int_eq(symlink("/dev/full", "full.tap"), 0);
    twinop(2, ON_REFERENCE GOOD " --report full.tap");
    assert_contains(err, "cannot write full.tap: No space left");
}
END_TEST

START_TEST(odd_names_stay_text)
{
    write_text("a.yaml", "format: 1\nop: copy\nsweeps:\n"
                         "- {name: \"\u00e9 %s\\\" \\e[2J\\nok 2\", x.values: 1, y.expect: 2}");
    twinop(1, ON_REFERENCE "a.yaml" REPORTS);
    assert_field(record_at(1), "source", "a.yaml:4 \u00e9 %s\" \033[2J\nok 2");
    ck_assert(!strchr(out, '\033') && !strstr(text_of("r.tap"), "\nok"));
    ck_assert_int_eq(rename("a.yaml", "\xff.yaml"), 0);
    twinop(1, ON_REFERENCE "." REPORTS);
    assert_contains(text_field(record_at(1), "source"), "?.yaml:4");
}
END_TEST

/* The report is a pipe that is too small for the run, so the run cannot end before the signal. */
START_TEST(an_interrupt_leaves_whole_records_and_no_summary)
{
    write_text("a.yaml",
               "format: 1\nop: copy\nsweeps: [{x.values: 1, y.expect: 1, seed: 1..20000}]");
    ck_assert_int_eq(mkfifo("pipe.jsonl", S_IRWXU), 0);
    const pid_t child = shell_start("exec \"$TWINOP\" " ON_REFERENCE "a.yaml --report pipe.jsonl");
    FILE *pipe = must(fopen("pipe.jsonl", "r")), *copy = must(fopen("r.jsonl", "w"));
    for (int byte, lines = 0; (byte = fgetc(pipe)) != EOF; fputc(byte, copy))
        if (byte == '\n' && ++lines == 2)
            ck_assert_int_eq(kill(child, SIGINT), 0);
    fclose(pipe);
    fclose(copy);
    shell_finish(child, 130);
    assert_contains(err, "interrupted after ");
    const json_t *records = records_of("r.jsonl");
    assert_field(json_array_get(records, json_array_size(records) - 1), "type", "case");
    ck_assert_uint_lt(json_array_size(records), 20000);
}
END_TEST

START_TEST(an_interrupt_before_the_run_is_status_130_too)
{
    ck_assert_int_eq(mkfifo("a.yaml", S_IRWXU), 0);
    const pid_t child = shell_start("exec \"$TWINOP\" validate a.yaml");
    FILE *dataset = must(fopen("a.yaml", "w"));
    ck_assert_int_eq(kill(child, SIGINT), 0);
    shell_finish(child, 130);
    fclose(dataset);
}
END_TEST

START_TEST(without_tails_only_whole_vectors_pass_and_a_failure_is_not_shrunk)
{
    twinop(1, "validate --case 'copy shape=32 variant=cpu tails=off' "
              "--case 'copy shape=33 variant=cpu tails=off'");
    assert_contains(out, "1 pass, 1 fail\n");
    assert_contains(out, "least case: copy dtype=f32 shape=33 variant=cpu tails=off");
}
END_TEST

SUITE("reports", the_exit_status_tells_the_verdict,
      without_tails_only_whole_vectors_pass_and_a_failure_is_not_shrunk,
      json_lines_has_a_run_each_case_the_causes_and_a_summary,
      tap_has_a_plan_and_a_line_for_each_case, shards_share_a_hash_and_keep_their_indices,
      a_wrong_kernel_fails_with_a_command_that_repeats_it,
      the_rerun_keeps_the_device_from_the_environment, a_kernel_that_does_not_build_is_an_error,
      a_case_too_big_for_the_device_is_a_skip, bench_counts_the_bytes_read_and_written,
      bad_input_leaves_reports_as_they_were, a_report_that_cannot_be_written_is_status_2,
      odd_names_stay_text, an_interrupt_leaves_whole_records_and_no_summary,
      an_interrupt_before_the_run_is_status_130_too)
