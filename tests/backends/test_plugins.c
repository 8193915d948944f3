/* Plug-ins that are wrong in every way, through the command. */
#include <stdlib.h>

#include "tests/faults/runs.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

#define UNRULY "--backend \"$TWINOP_UNRULY\" "
#define PLAIN "--backend \"$TWINOP_PLAIN\" "
#define ONE_CASE "--case 'copy shape=3' "

/* Builds other.so, with one field of the table changed. */
static void build_with(const char *change)
{
    setenv("CHANGE", change, 1);
    shell(0, "$CC -shared -fPIC -w -I\"$TWINOP_SOURCE/include\" \"-DCHANGE=$CHANGE\" "
             "\"$TWINOP_SOURCE/tests/backends/unruly.c\" -lm -o other.so");
}

static void misbehave(const char *fault)
{
    setenv("UNRULY", fault, 1);
    write_rows(3);
}

START_TEST(what_is_no_plugin_is_refused)
{
    refused("validate --backend ./absent.so", "./absent.so: No such file");
    refused("validate --backend absent.so", "absent.so: No such file");
    refused("validate --backend ./", "not a plain file");
    write_text("text.so", "int main;\n");
    refused("validate --backend text.so " ONE_CASE, "cannot load the backend");
    shell(0, "$CC -shared -fPIC -x c text.so -o empty.so");
    refused("validate --backend empty.so " ONE_CASE, "does not export twinop_backend");
    refused("validate --device reference " UNRULY ONE_CASE, "would not run the backend");
}
END_TEST

START_TEST(a_bad_table_is_refused)
{
    static const char *const tables[][2] = {{".version=2", "its version is 2"},
                                            {".size=0", "its size is 0"},
                                            {".size=sizeof(tw_backend)-1", "sizeof(tw_backend)"},
                                            {".run=0", "no run function"},
                                            {".name=0", "its name must be"},
                                            {".name=\"a,b\"", "its name must be"},
                                            {".name=\"opencl\"", "its name must be"}};
    for (int i = 0; i < COUNT(tables); i++) {
        build_with(tables[i][0]);
        refused("validate --backend ./other.so " ONE_CASE, tables[i][1]);
        assert_contains(err, "other.so");
    }
}
END_TEST

START_TEST(a_table_from_a_later_release_works)
{
    build_with(".size=sizeof(tw_backend)+4096");
    twinop(0, "validate --backend other.so " ONE_CASE);
}
END_TEST

START_TEST(a_plugin_that_does_not_open_is_bad_input)
{
    misbehave("no device");
    refused("validate " UNRULY ONE_CASE, "unruly cannot open its device: the board is unplugged");
    misbehave("crash in load");
    refused("validate " UNRULY ONE_CASE, "did not open: SIGABRT");
    ck_assert_ptr_null(strstr(err, "driver"));
    misbehave("hang in load");
    refused("devices --timeout 1 " UNRULY, "did not open: no answer");
}
END_TEST

START_TEST(a_name_is_looked_up_and_an_unknown_one_lists_the_others)
{
    shell(0, "mkdir a b && cp \"$TWINOP_PLAIN\" a/mine.so && cp \"$TWINOP_UNRULY\" b/mine.so && "
             "cp b/mine.so b/yours.so");
    setenv("TWINOP_BACKEND_PATH", "absent::a:b", 1);
    twinop(0, "validate --backend mine " ONE_CASE);
    assert_contains(out, "backend: plain\n");
    twinop(0, "validate --backend yours " ONE_CASE);
    assert_contains(out, "backend: unruly\n");
    refused("validate --backend ours " ONE_CASE, "opencl, mine");
    assert_contains(err, "yours");
}
END_TEST

START_TEST(a_copied_command_finds_modules_beside_itself)
{
    shell(0,
          "mkdir -p kit/backends && cp \"$TWINOP\" kit && ln -s kit/twinop link && "
          "cp \"$TWINOP_PLAIN\" kit/backends/mine.so && ./link validate --backend mine " ONE_CASE);
    assert_contains(out, "backend: plain\n");
}
END_TEST

static void write_array(const char *path)
{
    const tw_desc desc = tw_desc_dense(TW_F32, 1, (const int64_t[]){2});
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    npy_write(file, &desc, (const float[]){1.5F, -7});
    fclose(file);
}

START_TEST(only_workers_load_it)
{
    static const char *const commands[] = {"validate " ONE_CASE, "bench " ONE_CASE, "devices",
                                           "eval copy --in x.npy --out y.npy"};
    write_array("x.npy");
    for (int i = 0; i < COUNT(commands); i++) {
        char *script = formatted("\"$TWINOP\" %s " UNRULY "& wait $! && "
                                 "test \"$(sort -u loaded_by_children_of)\" = $! && rm loaded_by*",
                                 commands[i]);
        shell(0, script);
        free(script);
    }
}
END_TEST

START_TEST(a_fault_costs_its_own_case_and_never_passes)
{
    static const char *const faults[][3] = {
        {"crash", ".C.", "SIGABRT"},
        {"crash in prepare", ".C.", "while building"},
        {"exit", ".C.", "exited with status 0"},
        {"write nothing", ".F.", "2 of 2 elements are wrong"},
        {"empty the output", ".F.", "2 of 2 elements are wrong"},
        {"change the input", ".F.", "y: 1 of 2"},
        {"write at -1", ".F.", "the guard before y"},
        {"write at 8", ".F.", "the guard after y"},
        {"write at 4200", ".F.", "the guard after y"},
        {"write at -5000", ".C.", "while running"},
        {"write at 3000000", ".C.", "while running"},
        {"nonsense", ".E.", "run returned -1, which is no tw_status"},
        {"endless message", ".E.", "xxxxxxxx"},
        {"silence", ".E.", "run returned \"invalid\", and gave no reason"}};
    for (int i = 0; i < COUNT(faults); i++) {
        misbehave(faults[i][0]);
        validate_rows(1, UNRULY);
        assert_verdicts(faults[i][1]);
        assert_says(2, "reason", faults[i][2]);
    }
}
END_TEST

START_TEST(a_hang_costs_its_own_case)
{
    misbehave("hang");
    validate_rows(1, UNRULY "--timeout 3");
    assert_verdicts(".T.");
}
END_TEST

START_TEST(a_crash_in_close_fails_the_run_after_its_cases)
{
    misbehave("crash in close");
    validate_rows(1, UNRULY);
    assert_verdicts("...");
    assert_contains(err, "outside any case: SIGABRT");
}
END_TEST

/* The nearest f32 to 3 * 0.7f is below the product. */
START_TEST(its_rounding_mode_does_not_reach_the_reference)
{
    misbehave("round up");
    twinop(1,
           "validate --shrink-time 0 --case 'dequantize dtype=qu8 x.values=3 x.scale=0.7' " UNRULY);
    assert_contains(out, "y[0] = 2.1000001, must be 2.1");
}
END_TEST

START_TEST(unsupported_is_a_skip_and_skips_alone_are_no_pass)
{
    misbehave("prepare refuses");
    validate_rows(0, UNRULY);
    assert_verdicts(".s.");
    assert_says(2, "reason", "not prepared for it");
    misbehave("run refuses");
    validate_rows(0, UNRULY);
    assert_verdicts(".s.");
    assert_says(2, "reason", "not up to it");
    validate_rows(2, UNRULY "--shard 2/3");
    assert_contains(err, "no case ran");
}
END_TEST

START_TEST(what_it_does_not_take_is_never_shown_to_it)
{
    twinop(0, "validate --report r.jsonl " UNRULY "--case 'copy shape=3x4 layout=padded' "
              "--case 'less a.shape=3x4 b.shape=4' --case 'copy shape=4 window=1:2' "
              "--case 'copy shape=4 inplace=x' --case 'copy shape=4 layout=offset'");
    assert_verdicts("ssss.");
    assert_says(1, "reason", "TW_TAKES_STRIDES");
    assert_says(2, "reason", "TW_TAKES_BROADCAST");
    assert_says(3, "reason", "TW_TAKES_WINDOWS");
    assert_says(4, "reason", "TW_TAKES_IN_PLACE");
}
END_TEST

START_TEST(the_run_record_has_its_name_judge_and_device)
{
    misbehave("");
    validate_rows(0, UNRULY "--device board --build-options=-O1");
    assert_field(record_of(0), "backend", "unruly");
    assert_field(record_of(0), "judge", "standard");
    assert_field(json_object_get(record_of(0), "device"), "name", "board-O1");
    build_with(".strict=true");
    validate_rows(0, "--backend other.so");
    assert_field(record_of(0), "judge", "strict");
    misbehave("endless names");
    validate_rows(0, UNRULY "--report r.html --report r.xml --report r.tap");
    assert_verdicts("...");
}
END_TEST

START_TEST(devices_lists_its_device)
{
    misbehave("gpu");
    twinop(0, "devices " UNRULY);
    assert_contains(out, "0: unruly (plug-in)\n   gpu, 1 compute units, keeps subnormals");
    twinop(0, "devices --json " PLAIN);
    assert_contains(out, "\"name\": \"plain\"");
}
END_TEST

START_TEST(a_run_resumes_with_the_same_build_only)
{
    misbehave("write nothing");
    build_with(".takes=0");
    validate_rows(1, "--backend other.so");
    shell(0, "head -n 2 r.jsonl >cut.jsonl && cp cut.jsonl r.jsonl");
    twinop(1, "validate --resume r.jsonl");
    assert_verdicts(".F.");
    build_with(".takes=1");
    refused("validate --resume cut.jsonl", "another device or driver");
    refused("validate --resume cut.jsonl " PLAIN, "another device or driver");
}
END_TEST

START_TEST(a_baseline_covers_its_failures_and_no_other_plugins)
{
    misbehave("crash");
    validate_rows(1, UNRULY);
    twinop(1, "report r.jsonl --write-baseline known.yaml");
    twinop(0, "validate rows.yaml --baseline known.yaml " UNRULY);
    assert_contains(out, "2 pass, 0 fail, 1 xfail");
    refused("validate rows.yaml --baseline known.yaml " PLAIN, "for another device");
}
END_TEST

START_TEST(a_failure_shrinks_but_has_no_reproducer)
{
    misbehave("spoil the second");
    twinop(0, "shrink 'copy dtype=u8 shape=5x70 variant=all' " UNRULY);
    assert_contains(out, "copy dtype=u8 x.values=0,0 ");
    twinop(1, "validate --case 'copy shape=9 variant=all' --case 'copy shape=1' " UNRULY);
    assert_contains(out, "least case: ");
    ck_assert_ptr_null(strstr(out, "repro:"));
    ck_assert_ptr_null(strstr(out, "only variant"));
    refused("repro 'copy shape=9' -o here " UNRULY, "those of the backend unruly are not known");
    shell(0, "test ! -e here");
}
END_TEST

START_TEST(bench_takes_its_timer_or_the_hosts)
{
    twinop(0, "bench --report r.jsonl --case 'copy shape=1000' --case 'copy shape=0' " PLAIN);
    assert_verdicts("..");
    ck_assert_double_gt(number_field(record_of(1), "seconds"), 0);
    ck_assert_double_gt(number_field(record_of(1), "of_copy"), 0);
    ck_assert_ptr_null(json_object_get(record_of(2), "seconds"));
    misbehave("gpu");
    twinop(0, "bench --report r.jsonl " UNRULY ONE_CASE);
    assert_contains(out, "250000.0     0%       0.0       0.0        -  unruly");
    assert_verdicts(".");
    ck_assert(json_is_null(json_object_get(record_of(1), "of_copy")));
    misbehave("no time");
    twinop(1, "bench " UNRULY ONE_CASE);
    assert_contains(out, "time gave nan seconds");
}
END_TEST

START_TEST(eval_writes_its_results_unless_it_fails)
{
#define EVAL "eval copy --in x.npy --out y.npy " UNRULY
    write_array("x.npy");
    misbehave("crash");
    twinop(1, EVAL);
    assert_contains(err, "SIGABRT");
    misbehave("change the input");
    twinop(1, EVAL);
    assert_contains(err, "the input x was changed");
    misbehave("run refuses");
    refused(EVAL, "not up to it");
    shell(0, "test ! -e y.npy");
    misbehave("");
    twinop(0, EVAL);
    shell(0, "cmp x.npy y.npy");
}
END_TEST

SUITE("plugins", what_is_no_plugin_is_refused, a_bad_table_is_refused,
      a_table_from_a_later_release_works, a_plugin_that_does_not_open_is_bad_input,
      a_name_is_looked_up_and_an_unknown_one_lists_the_others,
      a_copied_command_finds_modules_beside_itself, only_workers_load_it,
      a_fault_costs_its_own_case_and_never_passes, a_hang_costs_its_own_case,
      a_crash_in_close_fails_the_run_after_its_cases,
      its_rounding_mode_does_not_reach_the_reference,
      unsupported_is_a_skip_and_skips_alone_are_no_pass, what_it_does_not_take_is_never_shown_to_it,
      the_run_record_has_its_name_judge_and_device, devices_lists_its_device,
      a_run_resumes_with_the_same_build_only, a_baseline_covers_its_failures_and_no_other_plugins,
      a_failure_shrinks_but_has_no_reproducer, bench_takes_its_timer_or_the_hosts,
      eval_writes_its_results_unless_it_fails)
