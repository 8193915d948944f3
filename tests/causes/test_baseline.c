/* What a baseline covers, and which files are refused. */
#include <stdlib.h>

#include "tests/causes/records.h"
#include "validation/baseline/baseline.h"
#include "validation/support/memory.h"

#define END " seed=0 gen=1"

static struct baseline *baseline;
static struct problem problem;
static char reason[256];

static bool read_file(const char *path)
{
    baseline_free(baseline);
    return baseline_read(&(struct words){1, &path}, &baseline, &problem);
}

/* The entry starts on line 3, and `rest` on line 4. */
static bool try_entry(const char *rest)
{
    char *text = formatted("format: 1\nknown:\n- reason: known\n  %s\n", rest);
    write_text("b.yaml", text);
    free(text);
    return read_file("b.yaml");
}

static void use_entry(const char *rest)
{
    ck_assert_msg(try_entry(rest), "%s: %s", rest, problem.text);
}

static enum status applied(json_t *record)
{
    baseline_apply(baseline, record);
    const enum status status = status_of(record);
    snprintf(reason, sizeof reason, "%s", text_field(record, "reason"));
    json_decref(record);
    return status;
}

static bool covers(const char *line)
{
    return applied(record_for(line, STATUS_FAIL, "cpu", WRONG_VALUES)) == STATUS_XFAIL;
}

static json_t *flaky(const char *line, enum status status, const char *symptom)
{
    json_t *record = record_for(line, status, "cpu", symptom);
    status_change(record, STATUS_FLAKY, json_string("in 1 of 2 runs"));
    return record;
}

START_TEST(cases_are_compared_in_canonical_form)
{
    use_entry("case: equal  seed=3 layout=dense b.shape=4X3 fill=edges a.shape=4x3 dtype=float16");
    ck_assert(covers("equal dtype=f16 shape=4x3 fill=edges seed=3 gen=1"));
    ck_assert(!covers("equal dtype=f16 shape=4x3 fill=edges seed=30 gen=1"));
    ck_assert(!covers("equal dtype=f16 shape=4x3 seed=3 gen=1"));
    ck_assert(!covers("equal dtype=f16 shape=4x3 fill=edges variant=all seed=3 gen=1"));
}
END_TEST

START_TEST(case_with_no_seed_stands_for_any)
{
    use_entry("case: copy shape=4");
    ck_assert(covers("copy dtype=f32 shape=4 seed=77 gen=1"));
    ck_assert(!covers("copy dtype=f32 shape=41 seed=77 gen=1"));
}
END_TEST

START_TEST(patterns_know_defaults_and_which_tensors_a_key_reaches)
{
    static const char *const rows[][3] = {
        {"less*", "less_or_equal dtype=u8 shape=3", "greater dtype=u8 shape=3"},
        {"copy|shift dtype=float16|bf*", "shift dtype=f16 shape=3", "copy dtype=f32 shape=3"},
        {"* dtype=f16|u8", "quantize dtype=f16 shape=3", "minmax dtype=f32 shape=1x1x3"},
        {"copy layout=dense", "copy dtype=u8 shape=3", "copy dtype=u8 shape=3 y.layout=padded"},
        {"equal b.layout=Padded", "equal dtype=u8 shape=3 layout=padded",
         "equal dtype=u8 shape=3 a.layout=padded"},
        {"equal fill=uniform", "equal dtype=u8 shape=3", "equal dtype=u8 a.values=1 b.values=1"},
        {"equal y.shape=*x7", "equal dtype=u8 a.shape=2x1 b.shape=7", "equal dtype=u8 shape=2x17"},
        {"equal shape=2X7", "equal dtype=u8 shape=2x7", "equal dtype=u8 a.shape=2x7 b.shape=7"},
        {"* by=0", "shift dtype=u8 shape=3", "copy dtype=u8 shape=3"},
        {"* epsilon=0.50", "mean_stddev_norm epsilon=0.5 dtype=f32 shape=3",
         "mean_stddev_norm dtype=f32 shape=3"},
        {"* x.scale=1.0", "copy dtype=qu8 shape=3", "copy dtype=u8 shape=3"},
        {"* x.zero=10", "copy dtype=qu8 shape=3 x.zero=10", "copy dtype=qu8 shape=3 x.zero=100"},
        {"* inplace=*", "copy dtype=u8 shape=3 inplace=x", "copy dtype=u8 shape=3"},
        {"* window=none", "copy dtype=u8 shape=3", "copy dtype=u8 shape=3 window=0:1"},
        {"* phase=none", "magnitude_phase phase=none dtype=s16 shape=3",
         "magnitude_phase dtype=s16 shape=3"},
        {"* workarounds=on", "copy dtype=u8 shape=3", "copy dtype=u8 shape=3 workarounds=off"},
        {"copy\"\n  where: \"x.shape[-1] > 7", "copy dtype=u8 shape=8", "copy dtype=u8 shape=8x7"},
        {"*\"\n  where: \"x.shape[0] != 7", "copy dtype=u8 shape=8", "copy dtype=u8 shape=scalar"},
    };
    for (int i = 0; i < COUNT(rows); i++) {
        char text[256];
        snprintf(text, sizeof text, "pattern: \"%s\"", rows[i][0]);
        use_entry(text);
        for (int column = 1; column <= 2; column++) {
            snprintf(text, sizeof text, "%s" END, rows[i][column]);
            ck_assert_msg(covers(text) == (column == 1), "%s on %s", rows[i][0], text);
        }
    }
}
END_TEST

START_TEST(known_wrong_result_that_now_crashes_is_new)
{
    static const char line[] = "copy dtype=u8 shape=3" END;
    static const char *const entries[] = {"pattern: copy\n  status: fail",
                                          "pattern: copy\n  symptom: wrong values *"};
    for (int i = 0; i < COUNT(entries); i++) {
        use_entry(entries[i]);
        ck_assert(covers(line));
        ck_assert_str_eq(reason, "known");
        ck_assert_int_eq(applied(flaky(line, STATUS_FAIL, WRONG_VALUES)), STATUS_XFAIL);
        ck_assert_int_eq(applied(record_for(line, STATUS_CRASH, "cpu", SEGFAULT)), STATUS_CRASH);
        ck_assert_int_eq(applied(flaky(line, STATUS_CRASH, SEGFAULT)), STATUS_FLAKY);
    }
}
END_TEST

START_TEST(covered_pass_is_an_xpass_unless_the_fault_is_flaky)
{
    static const char line[] = "copy dtype=u8 shape=3" END;
    use_entry("pattern: copy\n  status: crash");
    ck_assert_int_eq(applied(record_for(line, STATUS_PASS, "cpu", NULL)), STATUS_XPASS);
    ck_assert_int_eq(applied(record_for(line, STATUS_PASS, "", NULL)), STATUS_PASS);
    ck_assert_int_eq(applied(record_for(line, STATUS_SKIP, "cpu", NULL)), STATUS_SKIP);
    use_entry("pattern: copy\n  flaky: true");
    ck_assert_int_eq(applied(record_for(line, STATUS_PASS, "cpu", NULL)), STATUS_PASS);
    ck_assert(covers(line));
}
END_TEST

START_TEST(entry_for_one_variant_leaves_the_others_to_pass)
{
    static const char line[] = "copy dtype=u8 shape=3 variant=all" END;
    use_entry("pattern: copy\n  variant: cpu");
    ck_assert(covers(line));
    ck_assert_int_eq(applied(record_for(line, STATUS_FAIL, "gpu", WRONG_VALUES)), STATUS_FAIL);
    ck_assert_int_eq(applied(record_for(line, STATUS_PASS, "portable,cpu", NULL)), STATUS_XPASS);
    ck_assert_int_eq(applied(record_for(line, STATUS_PASS, "portable,gpu", NULL)), STATUS_PASS);
    use_entry("pattern: copy\n  variant: [cpu, gpu]");
    ck_assert(covers(line));
}
END_TEST

START_TEST(mistakes_are_named_with_their_line)
{
    static const char *const rows[][2] = {
        {"patern: copy", "b.yaml:4: unknown key \"patern\" (did you mean \"pattern\"?)"},
        {"pattern: cpy", "b.yaml:4: unknown operator \"cpy\" (did you mean \"copy\"?)"},
        {"pattern: copy|z*", "unknown operator \"z*\""},
        {"pattern: dtype=f16", "starts with an operator"},
        {"pattern: '* dtpye=f16'", "(did you mean \"dtype\"?)"},
        {"pattern: '* layout=dense|paded'", "(did you mean \"padded\"?)"},
        {"pattern: copy dtype=fp*", "unknown value \"fp*\""},
        {"pattern: minmax dtype=f16", "minmax does not take dtype=f16"},
        {"pattern: shift by=many", "b.yaml:4: by of shift"},
        {"pattern: copy shape=3y4", "is not a shape"},
        {"pattern: copy fill=wide fill=edges", "is repeated"},
        {"pattern: copy variant=cpu", "\"variant: cpu\""},
        {"pattern: copy shape=*by7", "can match no number"},
        {"pattern: * dtype=f16", "quote a pattern"},
        {"pattern: []", "pattern is an empty sequence"},
        {"pattern: copy\n  variant: cpuu", "b.yaml:5: variant: unknown value \"cpuu\" (did you"},
        {"pattern: copy\n  status: crashed", "(did you mean \"crash\"?)"},
        {"pattern: copy\n  status: flaky", "\"flaky: true\""},
        {"pattern: copy\n  where: 0 && x.shap[0]", "(did you mean \"shape\"?)"},
        {"pattern: copy\n  where: x.dtype > 3", "can only be compared"},
        {"pattern: copy\n  where: 1 +", "b.yaml:5: where"},
        {"case: copy shape=3\n  where: 1", "narrows a pattern"},
        {"case: equal a.shape=3 b.shape=4", "broadcast"},
        {"case: copy shape=*", "wildcards belong under \"pattern\""},
        {"status: fail", "b.yaml:3: an entry needs a \"case\" or a \"pattern\""},
        {"pattern: copy\n- pattern: shift", "b.yaml:5: an entry needs a \"reason\""},
        {"pattern: copy\n- {pattern: shift, reason: ' '}", "reason is empty"},
    };
    for (int i = 0; i < COUNT(rows); i++) {
        ck_assert_msg(!try_entry(rows[i][0]), "%s", rows[i][0]);
        assert_contains(problem.text, rows[i][1]);
    }
    ck_assert(!read_file(write_text("b.yaml", "format: 2\nlater: 1\n")));
    assert_contains(problem.text, "needs a newer twinop");
    ck_assert(!read_file(write_text("b.yaml", "known:\n")));
    assert_contains(problem.text, "needs \"format: 1\"");
}
END_TEST

static bool suits(const char *platform, const char *driver)
{
    json_t *device = json_pack("{ss ss ss}", "name", "a", "platform", platform, "driver", driver);
    const bool ok = baseline_check_device(baseline, device, &problem);
    json_decref(device);
    return ok;
}

START_TEST(sample_of_format_1_keeps_its_meaning)
{
    ck_assert_msg(read_file(getenv("TWINOP_BASELINE_SAMPLE")), "%s", problem.text);
    ck_assert(suits("Portable Computing Language", "3.1+debian"));
    ck_assert(!suits("Portable Computing Language", "7.1"));
    ck_assert(!suits("NVIDIA CUDA", "3.1"));
    assert_contains(problem.text, "format1.yaml:3: this baseline is for another device");
    ck_assert(covers("less dtype=bf16 shape=3" END));
    ck_assert_str_eq(reason, "vstore_half rounds towards zero");
    ck_assert(covers("mean_stddev_norm dtype=f32 shape=3x1025 layout=padded seed=9 gen=1"));
    ck_assert_str_eq(reason, "a race in the barrier");
    ck_assert(!covers("copy dtype=u8 shape=65536" END));
    ck_assert_int_eq(applied(record_for("copy dtype=u8 shape=65536" END, STATUS_ERROR, "gpu", "?")),
                     STATUS_XFAIL);
}
END_TEST

SUITE("baseline", cases_are_compared_in_canonical_form, case_with_no_seed_stands_for_any,
      patterns_know_defaults_and_which_tensors_a_key_reaches,
      known_wrong_result_that_now_crashes_is_new,
      covered_pass_is_an_xpass_unless_the_fault_is_flaky,
      entry_for_one_variant_leaves_the_others_to_pass, mistakes_are_named_with_their_line,
      sample_of_format_1_keeps_its_meaning)
