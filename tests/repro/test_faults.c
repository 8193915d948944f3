/* A reproducer exits with 1 under the fault that it was written for, and with 0 without it. */
#include <signal.h>
#include <unistd.h>

#include "tests/faults/faults.h"
#include "tests/repro/programs.h"

#define COPY "'copy dtype=f32 shape=3x7 layout=padded'"

static void check_fault(const char *fault, const char *arguments, const char *words)
{
    inject(fault);
    make_program(arguments);
    inject(fault);
    program_says(1, "", words);
    inject("");
    program_says(0, "", "PASS");
}

START_TEST(wrong_and_unwritten_elements_show)
{
    check_fault("wrong-bit", "'copy dtype=f32 x.values=1.5,3,0.5'",
                "y[2] is 1.70141183e+38 (0x7f000000); expected 0.5\n");
    assert_contains(text_of("made/repro.c"), " *   fail: ");
    inject("lost-group");
    program_says(1, "", "as before the run");
    program_says(1, "--in-process", "y: 3 of 3 elements are wrong");
}
END_TEST

START_TEST(stray_writes_show)
{
    check_fault("overrun", "'copy dtype=f32 shape=7'",
                "stray write changed 1 of the bytes in the buffer of y");
    check_fault("overrun", "'copy dtype=f32 shape=3x7 window=1:2,2:5'", "stray write");
    check_fault("overrun", "'copy dtype=f32 shape=3x7 layout=strided inplace=x'",
                "the buffer of x");
}
END_TEST

START_TEST(a_launch_that_ends_badly_shows)
{
    check_fault("crash", COPY, "(Segmentation fault) while running");
    inject("exit");
    program_says(1, "", "exited with status 0 while running");
    program_says(1, "--in-process", "exited while running");
    inject("fail");
    program_says(1, "", "clEnqueueNDRangeKernel gave OpenCL error -5");
    inject("abort");
    shell(0, "ulimit -c 0; ./program --in-process; kill -l $?");
    assert_contains(out, "ABRT");
}
END_TEST

/* The program has no time limit in its own process, so the machine's speed does not matter. */
START_TEST(a_hang_shows_and_leaves_no_process)
{
    inject("hang in build");
    make_program(COPY " --timeout 1");
    program_says(1, "", "no answer for 1 s while building");
    shell(0, "flock .fault-counts true");
    inject("");
    program_says(0, "--in-process", "PASS");
}
END_TEST

START_TEST(launches_after_a_crash_are_there_too)
{
    check_fault("crash", "'quantize_minmax dtype=f32 shape=5x3x4'", "while running");
    assert_contains(text_of("made/repro.c"), ".kernel = \"row\"");
    inject("wrong-bit if kernel~elementwise");
    program_says(1, "", "y[4, 2, 3] is ");
}
END_TEST

START_TEST(a_build_that_fails_is_the_whole_test)
{
    check_fault("fail in build", COPY, FAULT_MESSAGE);
    assert_contains(text_of("made/repro.c"), FAULT_MESSAGE);
    inject("crash");
    program_says(0, "", "PASS");
    check_fault("abort in build", COPY, "(Aborted) while building");
}
END_TEST

START_TEST(a_device_that_cannot_be_opened_shows)
{
    check_fault("crash in context", COPY, "while opening the device");
    inject("crash in devices");
    program_says(2, "", "NO VERDICT");
}
END_TEST

START_TEST(failed_allocations_show)
{
    check_fault("no-memory in buffer if bytes>100000", COPY, "clCreateBuffer gave OpenCL error -4");
    check_fault("no-memory in buffer if bytes<1000", "'dequantize dtype=qu8 shape=4 x.scale=0.5'",
                "clCreateBuffer");
    inject("wrong-bit");
    program_says(1, "", "y[3] is ");
}
END_TEST

START_TEST(a_flake_becomes_a_loop)
{
    inject("wrong-bit if count=1");
    make_program(COPY);
    inject("wrong-bit if count=77");
    program_says(1, "", "in round 77 of 1010");
    inject("");
    make_program(COPY " --repeat 130");
    inject("wrong-bit if count=130");
    program_says(1, "", "in round 130 of 130");
    inject("wrong-bit if count=130");
    program_says(0, "--repeat 129", "PASS");
}
END_TEST

START_TEST(a_flaky_build_is_tried_in_new_processes)
{
    inject("fail in build if count=1");
    make_program(COPY);
    assert_contains(text_of("made/repro.c"), " *   flaky: ");
    inject("fail in build if count=3");
    program_says(1, "", FAULT_MESSAGE);
}
END_TEST

START_TEST(a_passing_trouble_does_not_cut_the_program_short)
{
    inject("fail in build if count=1; wrong-bit");
    make_program(COPY);
    inject("wrong-bit");
    program_says(1, "", "y[2, 6] is ");
}
END_TEST

START_TEST(an_interrupt_writes_nothing_and_leaves_no_worker)
{
    inject("hang");
    const pid_t child = shell_start("exec \"$TWINOP\" repro " COPY " -o made");
    while (!fault_count(0))
        usleep(10000);
    kill(child, SIGINT);
    shell_finish(child, 130);
    ck_assert(!driver_in_use() && access("made/repro.c", F_OK));
}
END_TEST

START_TEST(of_all_variants_it_holds_the_one_that_failed)
{
    check_fault("wrong-bit if options~-DALIGNED=1", "'copy dtype=f32 shape=9 variant=all'",
                "y[8] is ");
    assert_contains(text_of("made/repro.c"), "variant\n *   gpu\n");
}
END_TEST

START_TEST(a_drivers_text_stays_text)
{
    check_fault("hostile; fail in build", COPY, "<script>");
    inject("hostile");
    make_program(COPY " --build-options '-DA=\"*/?\?/\\\\\" -DB=\303\251'");
    program_says(0, "", "device: <script>");
    ck_assert_ptr_null(strchr(out, '\x1b'));
    program_says(0, "--source", "#line 1 \"kernels/copy.cl\"\n");
    assert_contains(err, " -DA=\"*/?\?/\\\\\" -DB=\303\251\n");
}
END_TEST

START_TEST(a_fault_that_one_run_misses_shows_unasked)
{
    check_fault("wrong-bit if count%10=0", COPY, "in round 10 of ");
}
END_TEST

SUITE("faults", wrong_and_unwritten_elements_show, stray_writes_show,
      a_launch_that_ends_badly_shows, a_hang_shows_and_leaves_no_process,
      launches_after_a_crash_are_there_too, a_build_that_fails_is_the_whole_test,
      a_device_that_cannot_be_opened_shows, failed_allocations_show, a_flake_becomes_a_loop,
      a_flaky_build_is_tried_in_new_processes, an_interrupt_writes_nothing_and_leaves_no_worker,
      a_passing_trouble_does_not_cut_the_program_short,
      of_all_variants_it_holds_the_one_that_failed, a_drivers_text_stays_text,
      a_fault_that_one_run_misses_shows_unasked)
