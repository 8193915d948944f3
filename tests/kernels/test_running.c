/* A user's kernel on the device. */
#include <stdlib.h>

#include <twinop/operators.h>

#include "tests/kernels/kernels.h"
#include "validation/support/memory.h"

#define RUN "validate k.yaml --report r.jsonl --shrink-time 0"
#define SMALL "sweeps: [{shape: [5, 3x7]}]"

START_TEST(a_right_kernel_passes_the_shipped_cases_under_the_standard_judge)
{
    write_kernel("copy", COPY, "");
    twinop(0, RUN " --report r.tap --report r.xml --report r.html");
    assert_contains(out, "judge: standard");
    ck_assert_int_gt(count_status("r.jsonl", "pass"), 30);
    const json_t *kernel =
        json_array_get(json_object_get(json_array_get(records_of("r.jsonl"), 0), "kernels"), 0);
    assert_field(kernel, "source", "k.cl");
    ck_assert_int_gt(integer_field(json_object_get(kernel, "left_out"), "a window"), 0);
    for (const char *const *view = (const char *const[]){"r.tap", "r.xml", "r.html", NULL}; *view;
         view++)
        assert_contains(text_of(*view), ": a window");
}
END_TEST

START_TEST(our_kernels_keep_the_strict_judge_beside_a_users)
{
    write_kernel("copy", COPY, "sweeps: [{shape: 3, needs: strict}]");
    write_text("ours.yaml", "format: 1\nsweeps: [{op: copy, shape: 3, needs: strict}]\n");
    twinop(0, RUN " ours.yaml");
    assert_contains(out, "1 pass, 0 fail, 1 skip");
    assert_field(json_array_get(records_of("r.jsonl"), 1), "judge", "standard");
    twinop(0, RUN " --judge strict --no-skips");
}
END_TEST

START_TEST(a_kernel_that_never_builds_shows_the_users_file_and_line)
{
    write_kernel("copy", COPY, SMALL);
    write_text("k.cl",
               "#include \"part.h\"\n#if 0\n#include \"part.h\"\n#endif\nint b = mistake;\n");
    write_text("part.h", "\n\n\n\nint a = first_mistake;\n");
    refused(RUN, "k.cl does not build");
    assert_contains(err, "part.h:5:");
    assert_contains(err, "k.cl:5:");
    refused("shrink 'copy shape=3 kernel=k.yaml'", "k.cl:5:");
    refused("repro 'copy shape=3 kernel=k.yaml' -o alone", "k.cl:5:");
}
END_TEST

START_TEST(a_kernel_that_builds_for_only_some_cases_has_errors_in_the_others)
{
    write_kernel("copy", COPY "; options: ${x.rank == 1 ? '-Dfar=1' :''}", SMALL);
    twinop(1, RUN);
    assert_contains(out, "1 pass, 0 fail, 1 error");
    assert_contains(out, "k.cl:12:");
}
END_TEST

START_TEST(arguments_that_do_not_fit_the_source_are_bad_input)
{
    static const char *const rows[][2] = {
        {"entry: cpoy; args: [x, y]", "k.cl has no kernel \"cpoy\"; it has copy counted"},
        {"entry: counted; args: [x, y]", "k.yaml:6: args has 2 arguments, but counted takes 3: "
                                         "__global const float* x, __global float* y, uint n"},
        {"entry: counted; args: [x, y, {float: x.size}]",
         "argument 3 of counted is uint n, but args gives {float: x.size}"},
        {"entry: scaled; args: [x, y, {int: 1}]", "is float beta, but args gives {int: 1}"},
        {"entry: counted; args: [x, y, {long: x.size}]", "is uint n"},
        {"entry: counted; args: [x, y, {int: -1}]", "is uint n"},
        {"entry: crash; args: [x, y, y]", "is long far, but args gives the tensor y"},
        {"entry: staged; args: [x, y, y]", "is __local float* own"},
        {"entry: staged; args: [x, {local: 4}, y]", "but args gives local memory"},
        {"entry: copy; args: [y, x]", "the output y to a parameter that is read-only"},
        {"entry: pairs; args: [x, y]; local: [1]", "requires work-groups of 2x1x1"}};
    for (int i = 0; i < COUNT(rows); i++) {
        char *block = formatted("%s; global: [x.size]", rows[i][0]);
        write_kernel("copy", block, SMALL);
        refused(RUN, rows[i][1]);
        free(block);
    }
    write_kernel("copy", COPY, "sweeps: [{shape: 4, dtype: [f32, f16]}]");
    twinop(2, RUN);
    assert_contains(out, "args gives the tensor x, a buffer of half (f16)");
    twinop(2, "report r.jsonl");
    write_kernel("copy", "entry: counted; args: [x, y, {int: x.size}]; global: [64]", SMALL);
    twinop(0, RUN);
}
END_TEST

START_TEST(what_the_device_cannot_launch_is_a_skip)
{
    write_kernel("copy",
                 "entry: staged; global: [\"x.rank == 2 ? 1 << 20 : x.size\"]; local: [\"x.rank == "
                 "2 ? 1 << 20 : 1\"]"
                 "; args: [x, y, {local: \"x.rank == 3 ? 1 << 30 : 4\"}]",
                 "sweeps: [{shape: [4, 2x2, 1x2x2]}]");
    twinop(0, RUN);
    assert_contains(out, "1 pass, 0 fail, 2 skip");
    assert_contains(out, "bytes of local memory");
}
END_TEST

START_TEST(a_write_outside_the_output_fails_and_is_reproduced)
{
    write_kernel(
        "copy",
        "entry: poke; args: [x, y, {int: \"x.size == 5 ? 16000 : x.size == 6 ? -1 : 0\"}]; "
        "global: [x.size]",
        "sweeps: [{shape: 5..7}]");
    twinop(1, RUN);
    assert_contains(out, "a write into the guard after y");
    assert_contains(out, "a write into the guard before y");
    assert_contains(out, "1 pass, 2 fail");
    assert_reproducer("copy shape=6 kernel=k.yaml", 1);
}
END_TEST

START_TEST(a_crash_or_hang_costs_only_its_case)
{
    write_kernel(
        "copy",
        "entry: crash; args: [x, y, {long: \"x.size == 3 ? 1 << 60 : 0\"}]; global: [x.size]",
        "sweeps: [{shape: 2..4}]");
    twinop(1, RUN);
    ck_assert_int_eq(count_status("r.jsonl", "pass"), 2);
    /* A GPU reports the fault, and a CPU dies of it. */
    ck_assert_int_eq(count_status("r.jsonl", "crash") + count_status("r.jsonl", "error"), 1);
    write_kernel("copy", "entry: spin; args: [x, y, {int: x.size}]; global: [x.size]",
                 "sweeps: [{shape: [2, 4]}]");
    twinop(0, RUN);
    twinop(1, RUN " --timeout 3 --case 'copy shape=3'");
    assert_contains(out, "2 pass, 0 fail, 1 timeout");
}
END_TEST

START_TEST(a_kernel_that_keeps_crashing_is_not_run_on_every_shipped_case)
{
    write_kernel("copy",
                 "entry: crash; args: [x, y, {long: 1 << 60}]; global: [x.size]; local: [1]", "");
    twinop(1, RUN);
    assert_contains(out, "not run, as the kernel keeps crashing");
    ck_assert_int_eq(count_status("r.jsonl", "pass"), 0);
}
END_TEST

#define ROWS(x, y)                                                                              \
    "entry: rows; global: [x.size]; local: [1]; layout: [padded, offset]; where: x.rank == 2; " \
    "args: [x, y, {int: \"x.shape[1]\"}, {int: " x "}, {int: \"x.stride[0]\"}, {int: " y        \
    "}, {int: \"y.stride[0]\"}]"

START_TEST(a_pointer_is_to_the_first_element_unless_the_offset_is_passed)
{
    write_kernel("copy", ROWS("0", "0"), "");
    twinop(0, RUN " --suite precommit");
    assert_contains(text_of("r.jsonl"), "layout=padded");
    assert_reproducer("copy shape=3x5 layout=padded kernel=k.yaml", 0);
    write_kernel("copy", ROWS("x.offset", "y.offset"), "");
    twinop(0, RUN);
    write_kernel("copy", ROWS("x.offset * 0", "y.offset"), "");
    twinop(1, RUN " --case 'copy shape=3x5 layout=offset'");
}
END_TEST

#define TWO_STEPS(zero, bytes)                                          \
    "scratch: {a: " bytes ", b: x.size * 4}; zero: " zero "; launches:" \
    ";   - {entry: add_to, args: [x, a], global: [x.size]}"             \
    ";   - {entry: copy, args: [a, b], global: [x.size]}"               \
    ";   - {entry: add_to, args: [b, y], global: [x.size]}"

START_TEST(scratch_and_outputs_are_poisoned_unless_cleared_and_have_guards)
{
    write_kernel("copy", TWO_STEPS("[a, y]", "x.size * 4"), SMALL);
    twinop(0, RUN " --repeat 2");
    assert_reproducer("copy shape=5 kernel=k.yaml", 0);
    write_kernel("copy", TWO_STEPS("[a]", "x.size * 4"), SMALL);
    twinop(1, RUN);
    write_kernel("copy", TWO_STEPS("[y]", "x.size * 4"), SMALL);
    twinop(1, RUN);
    write_kernel("copy", TWO_STEPS("[a, y]", "x.size * 4 - 4"), SMALL);
    twinop(1, RUN);
    assert_contains(out, "a write into the guard after a");
}
END_TEST

START_TEST(kernels_of_every_form_pass_the_cases_that_they_ask_for)
{
    static const char *const rows[][3] = {
        {"shift",
         "entry: shift_row; inplace: true; args: [x, {int: \"x.shape[-1]\"}, {long: by}]; global: "
         "[\"x.size / x.shape[-1]\"]",
         "inplace=x"},
        {"less",
         "entry: less; broadcast: true; where: y.rank == 2; global: [y.size]; args: [a, b, y, "
         "{int: \"y.shape[1]\"}, {int: \"a.stride[-2]\"}, "
         "{int: \"a.stride[-1]\"}, {int: \"b.stride[-2]\"}, {int: \"b.stride[-1]\"}]",
         "b.shape=scalar"},
        {"dequantize",
         "entry: dequantize; empty: true; global: [x.size]; args: [x, y, {scales: x}, {zeros: x}, "
         "{int: x.channels}, {int: x.channel_size}]",
         "x.axis="},
        {"magnitude_phase", "entry: l1; norm: l1; args: [gx, gy, magnitude]; global: [gx.size]",
         "phase=none"}};
    for (int i = 0; i < COUNT(rows); i++) {
        write_kernel(rows[i][0], rows[i][1], "");
        twinop(0, RUN);
        assert_contains(text_of("r.jsonl"), rows[i][2]);
        ck_assert_int_gt(count_status("r.jsonl", "pass"), 10);
    }
}
END_TEST

START_TEST(shrinking_stays_among_the_cases_that_the_kernel_takes)
{
    write_kernel("copy",
                 "entry: counted; args: [x, y, {uint: x.size / 8 * 8}]; global: [64]; where: "
                 "x.size % 4 == 0",
                 "");
    twinop(0, "shrink 'copy shape=3x20 kernel=k.yaml'");
    assert_contains(out, "x.values=0,0,0,0 ");
    assert_contains(out, " kernel=k.yaml ");
    /* It is right for by=2 at a width of 6, so a case with another `by` would show another fault.
     */
    write_kernel("shift", "entry: shift; args: [x, y, {int: 6}, {int: 2}]; global: [x.size]", "");
    twinop(0, "shrink 'shift by=2 shape=3x9 kernel=k.yaml'");
    assert_contains(out, "by=2 ");
}
END_TEST

START_TEST(bench_times_ours_beside_it)
{
    write_kernel("copy", COPY, "sweeps: [{shape: 64x64}]");
    twinop(0, "bench k.yaml --report r.jsonl");
    assert_contains(out, "twinop's own");
    const json_t *record = json_array_get(records_of("r.jsonl"), 1),
                 *ours = json_object_get(record, "ours");
    assert_field(record, "variant", "copy");
    ck_assert_double_gt(number_field(ours, "seconds"), 0);
    ck_assert_double_eq_tol(number_field(record, "of_ours"),
                            number_field(ours, "seconds") / number_field(record, "seconds"), 1e-3);
    twinop(0, "bench twinop:bench/kernels.yaml --list");
    for (tw_opcode code = 1; code <= LAST_CORE_OP; code++) {
        char *start = formatted("%s ", tw_op_describe(code)->name);
        assert_contains(out, start);
        free(start);
    }
}
END_TEST

START_TEST(a_run_is_not_resumed_with_a_changed_kernel)
{
    write_kernel("copy", COPY, SMALL);
    twinop(0, RUN);
    shell(0, "head -n 2 r.jsonl >part.jsonl; cp part.jsonl same.jsonl");
    twinop(0, "validate --resume same.jsonl");
    shell(0, "echo >>k.cl");
    refused("validate --resume part.jsonl", "another selection");
}
END_TEST

START_TEST(a_baseline_excuses_one_kernel_and_no_other)
{
    write_kernel("copy", "entry: counted; args: [x, y, {uint: 4}]; global: [64]", SMALL);
    twinop(1, RUN);
    twinop(1, "report r.jsonl --write-baseline known.yaml");
    twinop(0, RUN " --baseline known.yaml");
    shell(0, "cp k.yaml other.yaml");
    twinop(1, "validate other.yaml --shrink-time 0 --baseline known.yaml");
    write_text("driver.yaml", "format: 1\nknown: [{reason: a fault, pattern: copy}]\n");
    twinop(1, RUN " --baseline driver.yaml");
    write_text("driver.yaml", "format: 1\nknown: [{reason: a fault, pattern: copy kernel=k.*}]\n");
    twinop(0, RUN " --baseline driver.yaml");
    shell(0, "rm k.yaml k.cl");
    twinop(0, "report r.jsonl --report r.html");
    twinop(0, "validate --case 'copy shape=3' --baseline known.yaml");
}
END_TEST

START_TEST(only_opencl_runs_a_kernel)
{
    write_kernel("copy", COPY, SMALL);
    refused(RUN " --device reference",
            "k.yaml has an OpenCL kernel, which the reference cannot run");
}
END_TEST

START_TEST(a_datasets_tolerance_replaces_ours_and_is_reported)
{
#define NUDGE "entry: nudge; args: [x, y, {int: 3}]; global: [x.size]"
#define ONE "sweeps: [{x.values: \"1.5,-96\"}]\n"
    static const struct {
        const char *rest;
        int status;
    } rows[] = {{ONE, 1},
                {ONE "tolerance: {ulp: 2.9}", 1},
                {ONE "tolerance: {ulp: 3}", 0},
                {ONE "tolerance: {atol: 1e-5}", 1},
                {ONE "tolerance: {y: {atol: 3e-5}}", 0},
                {ONE "tolerance: {rtol: 1e-7}", 1},
                {"sweeps: [{x.values: \"1.5\", tolerance: \"ulp:2\"}]\ntolerance: {ulp: 3}", 1},
                {ONE "tolerance: {rtol: 3e-7, reason: three steps}", 0}};
    for (int i = 0; i < COUNT(rows); i++) {
        write_kernel("copy", NUDGE, rows[i].rest);
        twinop(rows[i].status, RUN " --report r.tap --report r.xml --report r.html");
    }
    assert_contains(out, "own tolerance, not twinop's, judges 1 case: y rtol:3e-07");
    assert_field(json_array_get(records_of("r.jsonl"), 1), "tolerance", "y rtol:3e-07");
    for (const char *const *view = (const char *const[]){"r.tap", "r.xml", "r.html", NULL}; *view;
         view++)
        assert_contains(text_of(*view), "y rtol:3e-07");
    assert_reproducer("copy x.values=1.5 kernel=k.yaml", 0);
}
END_TEST

START_TEST(a_tolerance_without_a_kernel_travels_in_the_line)
{
    write_text("tight.yaml",
               "format: 1\ntolerance: {ulp: 0}\nsweeps: [{op: mean_stddev_norm, shape: 9x99}]\n");
    twinop(1, "validate tight.yaml --shrink-time 0");
    assert_contains(out, "--case 'mean_stddev_norm dtype=f32 shape=9x99 y.tolerance=ulp:0 seed=0");
    twinop(0, "validate --case 'mean_stddev_norm shape=9x99 tolerance=ATOL:100'");
    assert_contains(out, "WEAK");
    twinop(1, "validate --shrink-time 0 --case 'mean_stddev_norm shape=9x99 tolerance=ulp:0' "
              "--judge standard");
    refused("validate --case 'copy shape=3 tolerance=4'", "is not like ulp:4");
}
END_TEST

SUITE("running", a_right_kernel_passes_the_shipped_cases_under_the_standard_judge,
      our_kernels_keep_the_strict_judge_beside_a_users,
      a_kernel_that_never_builds_shows_the_users_file_and_line,
      a_kernel_that_builds_for_only_some_cases_has_errors_in_the_others,
      arguments_that_do_not_fit_the_source_are_bad_input, what_the_device_cannot_launch_is_a_skip,
      a_write_outside_the_output_fails_and_is_reproduced, a_crash_or_hang_costs_only_its_case,
      a_kernel_that_keeps_crashing_is_not_run_on_every_shipped_case,
      a_pointer_is_to_the_first_element_unless_the_offset_is_passed,
      scratch_and_outputs_are_poisoned_unless_cleared_and_have_guards,
      kernels_of_every_form_pass_the_cases_that_they_ask_for,
      shrinking_stays_among_the_cases_that_the_kernel_takes, bench_times_ours_beside_it,
      a_run_is_not_resumed_with_a_changed_kernel, a_baseline_excuses_one_kernel_and_no_other,
      only_opencl_runs_a_kernel, a_datasets_tolerance_replaces_ours_and_is_reported,
      a_tolerance_without_a_kernel_travels_in_the_line)
