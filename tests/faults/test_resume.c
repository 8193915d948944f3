/* Runs that are cut short, and --resume. */
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/faults/runs.h"
#include "validation/support/memory.h"

#define RUN "validate rows.yaml --shrink-time 0 --report r.jsonl --report r.tap"
#define STEADY_FAULTS "crash if length=2; no-memory if length=7"

enum { POLL_MICROSECONDS = 10000 };

static void keep_as_unbroken(void)
{
    shell(0, "cp r.jsonl whole.jsonl && cp r.tap whole.tap");
}

static json_t *without_time(const char *path)
{
    json_t *records = json_deep_copy(records_of(path));
    json_object_del(json_array_get(records, json_array_size(records) - 1), "seconds");
    return records;
}

static void assert_same_as_unbroken(void)
{
    json_t *whole = without_time("whole.jsonl"), *resumed = without_time("r.jsonl");
    ck_assert_msg(json_equal(whole, resumed), "it differs: %.3000s", text_of("r.jsonl"));
    json_decref(whole);
    json_decref(resumed);
}

static int lines_so_far(void)
{
    int lines = 0;
    for (const char *at = access("r.jsonl", F_OK) ? "" : text_of("r.jsonl"); *at; at++)
        lines += *at == '\n';
    return lines;
}

/* Gives a run of eight cases that has reported four, and hangs in the fifth. */
static pid_t start_stuck_run(void)
{
    unlink("r.jsonl");
    inject("hang if length=5;" STEADY_FAULTS);
    const pid_t runner = shell_start("exec \"$TWINOP\" " RUN " --jobs 2 --timeout 1000");
    while (!fault_count(0) || lines_so_far() < 1 + 4)
        usleep(POLL_MICROSECONDS);
    ck_assert(driver_in_use());
    return runner;
}

static int end_with(pid_t runner, int signal)
{
    int ending = 0;
    ck_assert_int_eq(kill(runner, signal), 0);
    ck_assert_int_eq(waitpid(runner, &ending, 0), runner);
    return ending;
}

static void stop_and_resume(int signal)
{
    write_rows(8);
    inject(STEADY_FAULTS);
    twinop(1, RUN " --jobs 2 --timeout 1000");
    assert_verdicts(".C....E.");
    keep_as_unbroken();

    const int ending = end_with(start_stuck_run(), signal);
    ck_assert_int_eq(ending, signal == SIGINT ? W_EXITCODE(130, 0) : W_EXITCODE(0, signal));
    /* A runner that is killed cannot wait for its workers. A worker left for good times us out. */
    while (signal == SIGKILL && driver_in_use())
        usleep(POLL_MICROSECONDS);
    ck_assert(!driver_in_use());
    ck_assert_str_eq(verdicts(), ".C..");
    ck_assert(!has_summary());
    assert_contains(text_of("r.tap"), "\nok 4 - ");

    inject("none if length<5;" STEADY_FAULTS);
    twinop(1, "validate --resume r.jsonl --report r.tap --shrink-time 0");
    ck_assert_int_eq(fault_count(0), 0);
    assert_same_as_unbroken();
    shell(0, "grep -v '^#' whole.tap >lines && grep -v '^#' r.tap | cmp - lines");
}

START_TEST(ctrl_c_leaves_no_worker_and_a_report_that_resumes)
{
    stop_and_resume(SIGINT);
}
END_TEST

START_TEST(sigterm_leaves_no_worker_and_a_report_that_resumes)
{
    stop_and_resume(SIGTERM);
}
END_TEST

START_TEST(sigkill_leaves_no_worker_and_a_report_that_resumes)
{
    stop_and_resume(SIGKILL);
}
END_TEST

START_TEST(a_report_that_is_being_written_is_not_resumed)
{
    write_rows(8);
    const pid_t runner = start_stuck_run();
    inject("");
    twinop(2, "validate --resume r.jsonl");
    end_with(runner, SIGINT);
    assert_contains(err, "another run is writing");
    ck_assert_str_eq(verdicts(), ".C..");
}
END_TEST

/* The reference needs no driver, which makes so many runs quick. */
static char *unbroken_run_on_the_reference(const char *options)
{
    write_text("rows.yaml",
               "format: 1\nop: copy\n"
               "sweeps: [{name: \u00e9, x.values: 1, y.expect: [[1], [2]], seed: 1..3}]");
    char *arguments = formatted(RUN " --device reference %s", options);
    twinop(1, arguments);
    free(arguments);
    keep_as_unbroken();
    return must(strdup(text_of("r.jsonl")));
}

START_TEST(a_report_cut_anywhere_resumes_to_the_unbroken_one)
{
    enum { STEP = 29 };
    char *whole = unbroken_run_on_the_reference("--shard 2/2");
    for (size_t cut = strcspn(whole, "\n"); cut <= strlen(whole); cut++) {
        const bool near_a_break = memchr(whole + cut - 2, '\n', whole[cut] ? 4 : 2);
        if (cut % STEP && !near_a_break && !(whole[cut] & 0x80))
            continue;
        write_bytes("r.jsonl", whole, cut);
        twinop(1, "validate --resume r.jsonl");
        assert_same_as_unbroken();
    }
    free(whole);
}
END_TEST

/* A file system may have the length of a file on disk before its data. */
START_TEST(zeros_that_a_power_cut_left_are_dropped)
{
    free(unbroken_run_on_the_reference(""));
    shell(0, "{ head -n 3 whole.jsonl; head -c 4096 /dev/zero; } >r.jsonl");
    twinop(1, "validate --resume r.jsonl");
    assert_same_as_unbroken();
}
END_TEST

START_TEST(a_job_that_may_be_requeued_starts_and_goes_on_with_one_command)
{
    static const char job[] = "validate rows.yaml --report r.jsonl --resume r.jsonl";
    write_rows(4);
    inject("none");
    twinop(0, job);
    shell(0, "sed -i '4,$d' r.jsonl");
    twinop(0, job);
    twinop(0, job);
    assert_verdicts("....");
    ck_assert_int_eq(fault_count(0), 4 + 2);
}
END_TEST

static void assert_not_resumed(const char *options, const char *reason)
{
    char *arguments = formatted("validate --resume r.jsonl %s", options);
    shell(0, "cp r.jsonl before.jsonl");
    refused(arguments, reason);
    shell(0, "cmp r.jsonl before.jsonl");
    free(arguments);
}

START_TEST(a_report_of_another_run_is_refused_and_kept)
{
    write_rows(4);
    validate_rows(0, "--jobs 1");
    shell(0, "sed -i '4,$d' r.jsonl");
    assert_not_resumed("--case 'copy shape=9'", "another selection");
    assert_not_resumed("--seed 1", "seed");
    assert_not_resumed("--shard 1/2", "shard");
    assert_not_resumed("--judge standard", "judge");
    assert_not_resumed("--build-options -w", "build_options");
    assert_not_resumed("--repeat 1000", "--repeat");
    assert_not_resumed("--no-skips", "--no-skips");
    assert_not_resumed("--device reference", "another device");
    inject("hostile");
    assert_not_resumed("", "another device");
    inject("");
    write_text("rows.yaml", "format: 1\nop: copy\nsweeps: [{shape: [1, 2, 3, 5]}]");
    assert_not_resumed("", "another selection");
}
END_TEST

START_TEST(a_damaged_report_is_refused_and_kept)
{
    free(unbroken_run_on_the_reference(""));
    shell(0, "sed 3d whole.jsonl >r.jsonl");
    assert_not_resumed("", "r.jsonl:3");
    shell(0, "sed 3p whole.jsonl >r.jsonl");
    assert_not_resumed("", "r.jsonl:4");
    shell(0, "sed '3s/}$//' whole.jsonl >r.jsonl");
    assert_not_resumed("", "r.jsonl:3");
    shell(0, "head -c 40 whole.jsonl >r.jsonl");
    assert_not_resumed("", "r.jsonl:1");
    refused("validate --resume missing.jsonl", "missing.jsonl");
}
END_TEST

/* As when the machine is rebooted because its GPU has hung. */
START_TEST(resume_runs_again_what_failed_on_a_dead_device)
{
    write_rows(6);
    inject("die if count>2");
    validate_rows(1, "--jobs 1");
    shell(0, "sed -i '7,$d' r.jsonl");
    inject("");
    twinop(1, "validate --resume r.jsonl");
    assert_verdicts("..E...");
}
END_TEST

START_TEST(a_lost_terminal_leaves_no_worker_and_a_report_that_resumes)
{
    signal(SIGHUP, SIG_DFL);
    stop_and_resume(SIGHUP);
}
END_TEST

SUITE("resume", ctrl_c_leaves_no_worker_and_a_report_that_resumes,
      sigterm_leaves_no_worker_and_a_report_that_resumes,
      sigkill_leaves_no_worker_and_a_report_that_resumes,
      a_report_that_is_being_written_is_not_resumed,
      a_report_cut_anywhere_resumes_to_the_unbroken_one, zeros_that_a_power_cut_left_are_dropped,
      a_job_that_may_be_requeued_starts_and_goes_on_with_one_command,
      a_report_of_another_run_is_refused_and_kept, a_damaged_report_is_refused_and_kept,
      resume_runs_again_what_failed_on_a_dead_device,
      a_lost_terminal_leaves_no_worker_and_a_report_that_resumes)
