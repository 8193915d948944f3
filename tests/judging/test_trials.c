/* What a trial concludes, and how it says so. */
#include "tests/judging/fake.h"

static bool (*is_spoilt)(int64_t row, int64_t column);

static void spoil(void)
{
    for (int64_t i = 0; i < fake_count(1); i++)
        *fake_result(1, i) ^= is_spoilt(i / fake_width(1), i % fake_width(1));
}

#define PATTERN(name, condition)                  \
    static bool name(int64_t row, int64_t column) \
    {                                             \
        (void)row, (void)column;                  \
        return condition;                         \
    }

PATTERN(all, true)
PATTERN(tails, column >= 37)
PATTERN(heads, column < 2)
PATTERN(band, column == 16 || column == 17)
PATTERN(single, column == 16)
PATTERN(last_row, row == 3)
PATTERN(one_lane, column % 8 == 5)
PATTERN(some_tails, column == 37 + row % 3)
PATTERN(diagonal, row == column && row > 0)

static void is_told_as(bool (*pattern)(int64_t, int64_t), const char *extra, const char *words)
{
    is_spoilt = pattern;
    fake.tamper = spoil;
    FAILS(words, "copy dtype=u8 shape=4x40 layout=padded %s", extra);
}

START_TEST(a_failure_says_where_the_wrong_elements_lie)
{
    is_told_as(all, "", "y: 160 of 160 elements are wrong: everywhere\n");
    is_told_as(tails, "", "y: 12 of 160 elements are wrong: the last 3 of every row\n");
    is_told_as(tails, "window=1:3,0:39",
               "y: 4 of 78 elements are wrong: the last 2 of every row\n");
    is_told_as(heads, "", ": the first 2 of every row\n");
    is_told_as(band, "", ": columns 16 to 17 of every row\n");
    is_told_as(single, "", ": column 16 of every row\n");
    is_told_as(last_row, "", ": all of [3:4, 0:40]\n");
    is_told_as(one_lane, "", "only in columns that are 5 mod 8\n");
    is_told_as(some_tails, "", ": among the last 3 of the rows\n");
    is_told_as(diagonal, "", ": scattered in [1:4, 1:4]\n");
}
END_TEST

static void put_sevens(void)
{
    for (int64_t i = 0; i < fake_count(2); i++)
        fake_put(2, i, 7);
}

START_TEST(a_failure_shows_the_first_and_worst_with_their_inputs)
{
    fake.kernel = put_sevens;
    const struct outcome *outcome =
        FAILS("\nfirst: y[0, 0] = 7, must be 0; a[0, 0] = 2, b[0] = 3\n"
              "worst: y[1, 0] = 7, must be 255; a[1, 0] = 5.5, b[0] = 3\n",
              "greater a.shape=2x1 a.values=2,5.5 b.values=3,6");
    ck_assert_str_eq(outcome->variants, "own");
    ck_assert_uint_eq(json_array_size(outcome->launches), 1);
}
END_TEST

static bool is_weak(const char *line)
{
    return PASSES("%s", line)->weak;
}

START_TEST(a_case_is_weak_if_a_constant_would_pass_though_the_truth_varies)
{
    ck_assert(!is_weak("mean_stddev_norm x.values=1e7,10000001,10000002"));
    fake.standard = true;
    ck_assert(is_weak("mean_stddev_norm x.values=1e7,10000001,10000002"));
    ck_assert(is_weak("mean_stddev_norm shape=2x2 x.values=nan,1,-1e30,1e30"));
    ck_assert(is_weak("quantize x.values=7.5,9 y.scale=3"));
    ck_assert(!is_weak("quantize x.values=7.5,9,6 y.scale=3"));
    ck_assert(!is_weak("mean_stddev_norm x.values=1,2,3"));
    ck_assert(!is_weak("mean_stddev_norm x.values=2,2,2"));
    ck_assert(!is_weak("mean_stddev_norm x.values=nan,2,2"));
}
END_TEST

/* The phase of (1000000, -12277) may be 255 or 0. */
START_TEST(weakness_follows_wrapping_and_flushing)
{
    ck_assert(is_weak("magnitude_phase dtype=s32 gx.values=1000000,1 gy.values=-12277,0"));
    ck_assert(!is_weak("magnitude_phase dtype=s32 gx.values=1000000,0 gy.values=-12277,1"));
    ck_assert(!is_weak("greater a.values=1e-40,0 b.values=0,1"));
    fake.lacks_subnormals = true;
    ck_assert(is_weak("greater a.values=1e-40,0 b.values=0,1"));
}
END_TEST

START_TEST(expect_holds_floats_to_one_ulp_and_integers_exactly)
{
    PASSES("copy x.values=1,1,nan,0 y.expect=1.0000001,0.99999994,0xffc00001,-1e-45");
    FAILS("differs from y.expect in 1 of 2 elements\nfirst: y[1] is 1, expected 1.0000002",
          "copy x.values=1,1 y.expect=1,1.0000002");
    PASSES("copy dtype=f16 x.values=2048 y.expect=2050");
    FAILS("y.expect", "copy dtype=f16 x.values=2048 y.expect=2052");
    FAILS("y.expect", "copy x.values=3.4028235e38 y.expect=inf");
    FAILS("y.expect", "copy x.values=1 y.expect=nan");
    FAILS("y.expect", "copy dtype=u8 x.values=1 y.expect=2");
    FAILS("y.expect", "copy dtype=s64 x.values=9007199254740993 y.expect=9007199254740992");
    FAILS("phase.expect", "magnitude_phase gx.values=1 gy.values=1 phase.expect=33");
}
END_TEST

START_TEST(rtol_and_atol_replace_the_ulp)
{
    PASSES("copy x.values=102 y.expect=100 y.rtol=0.01 y.atol=1");
    FAILS("y.expect", "copy x.values=102 y.expect=100 y.rtol=0.01");
    FAILS("y.expect", "copy x.values=102 y.expect=100 y.atol=1");
    FAILS("y.expect", "copy dtype=u8 x.values=1 y.expect=2 y.atol=5");
    FAILS("y.expect", "copy x.values=1 y.expect=1.0000001 y.atol=0");
    FAILS("y.expect", "copy x.values=1 y.expect=inf y.rtol=1");
}
END_TEST

START_TEST(a_loose_expect_does_not_loosen_the_judge)
{
    is_spoilt = all;
    fake.tamper = spoil;
    FAILS("is wrong", "copy x.values=1 y.expect=1 y.atol=1");
}
END_TEST

static tw_status refusal;

static tw_status refuse(void)
{
    return refusal;
}

static void plant_refusal(tw_status status)
{
    refusal = status;
    fake.on_prepare = refuse;
}

static void do_nothing(void)
{
}

START_TEST(a_refusal_must_come_from_the_backend_too)
{
    static const char line[] = "greater a.shape=4x3 b.shape=5x3 refuse=invalid";
    FAILS("the backend accepted what should be refused as invalid", line);
    fake.kernel = do_nothing;
    FAILS("the backend accepted", "copy shape=4 window=2:9 refuse=invalid");
    FAILS("the backend accepted", "copy shape=4 refuse=unsupported");
    plant_refusal(TW_INVALID);
    PASSES(line);
    FAILS("the library's checks accepted", "copy shape=4 refuse=invalid");
    FAILS("the backend refused it as invalid", "copy shape=4 refuse=unsupported");
    plant_refusal(TW_UNSUPPORTED);
    PASSES("copy shape=4 refuse=unsupported");
    FAILS("checks refused it as invalid", "shift shape=4 by=-1 refuse=unsupported");
    plant_refusal(TW_DEVICE_FAILURE);
    comes_to(STATUS_ERROR, "the fake says no", case_from(line));
}
END_TEST

static void write_first_byte(void)
{
    *fake_address(1, 0) ^= 1;
}

START_TEST(a_refused_run_must_change_nothing)
{
    fake.run_status = TW_INVALID;
    PASSES("copy shape=4 window=0:9 refuse=invalid");
    fake.scribble = write_first_byte;
    FAILS("a write to y by a run that was refused", "copy shape=4 window=0:9 refuse=invalid");
    fake.run_status = TW_UNSUPPORTED;
    FAILS("a write to y by a run that was refused", "copy shape=4 refuse=unsupported");
}
END_TEST

START_TEST(overwriting_an_omitted_input_is_refused_without_a_run)
{
    PASSES("quantize_minmax shape=2x2x2 range=none inplace=range refuse=invalid");
    ck_assert_int_eq(fake.runs, 0);
}
END_TEST

START_TEST(only_unsupported_makes_a_backends_refusal_a_skip)
{
    static const tw_status statuses[] = {TW_UNSUPPORTED, TW_INVALID, TW_DEVICE_FAILURE};
    for (int i = 0; i < COUNT(statuses); i++) {
        const enum status wanted = i ? STATUS_ERROR : STATUS_SKIP;
        plant_refusal(statuses[i]);
        comes_to(wanted, "the fake says no", case_from("copy shape=4"));
        plant_refusal(TW_OK);
        fake.run_status = statuses[i];
        comes_to(wanted, "the fake says no", case_from("copy shape=4"));
    }
}
END_TEST

START_TEST(a_case_too_big_is_a_skip_with_its_reason)
{
    SKIPS("MiB of host memory", "copy shape=500000x500000");
    fake.memory_bytes = 3 << 20;
    SKIPS("it needs 5 MiB; the device has 3", "copy shape=1024x512");
    fake.max_buffer_bytes = 2 << 20;
    SKIPS("x needs 3 MiB; the device's largest buffer has 2", "copy shape=1024x512");
    SKIPS("x needs 3 MiB", "copy shape=1024x512 refuse=unsupported");
}
END_TEST

static const char *odd_variant;

static bool is_odd_variant(void)
{
    return !strcmp(fake.job->variant, odd_variant);
}

static tw_status lack_odd_variant(void)
{
    return is_odd_variant() ? TW_UNSUPPORTED : TW_OK;
}

static void forget_in_odd_variant(void)
{
    if (is_odd_variant())
        fake_leave_unwritten(1, 0);
}

START_TEST(each_variant_is_judged_on_fresh_memory)
{
    fake.tamper = forget_in_odd_variant;
    for (int i = 0; (odd_variant = tw_op_variant(TW_COPY, i)); i++) {
        const struct outcome *outcome = FAILS("1 never written", "copy shape=4 variant=all");
        ck_assert_str_eq(outcome->variants, odd_variant);
    }
}
END_TEST

START_TEST(all_variants_are_a_skip_only_if_none_applies)
{
    int count = 0;
    while (tw_op_variant(TW_COPY, count))
        count++;
    fake.on_prepare = lack_odd_variant;
    for (int i = 0; (odd_variant = tw_op_variant(TW_COPY, i)); i++) {
        ck_assert_ptr_null(strstr(PASSES("copy shape=4 variant=all")->variants, odd_variant));
        ck_assert_int_eq(fake.runs, count - 1);
        SKIPS("the fake says no", "copy shape=4 variant=%s", odd_variant);
    }
    plant_refusal(TW_UNSUPPORTED);
    SKIPS("the fake says no", "copy shape=4 variant=all");
}
END_TEST

START_TEST(the_standard_judge_skips_what_needs_the_strict_one)
{
    PASSES("copy shape=4 needs=strict");
    fake.standard = true;
    SKIPS("it needs the strict judge", "copy shape=4 needs=strict");
}
END_TEST

static enum status on_reference(const char *line)
{
    static const tw_device_info device = {.max_buffer_bytes = INT64_MAX, .memory_bytes = INT64_MAX};
    return trial_on(&(struct backend){.device = &device}, case_from("%s", line))->status;
}

START_TEST(the_reference_alone_runs_only_expectations_and_refusals)
{
    ck_assert_int_eq(on_reference("copy shape=4"), STATUS_SKIP);
    ck_assert_int_eq(on_reference("copy x.values=1 y.expect=1"), STATUS_PASS);
    ck_assert_int_eq(on_reference("copy x.values=1 y.expect=2"), STATUS_FAIL);
    ck_assert_int_eq(on_reference("shift shape=4 by=-1 refuse=invalid"), STATUS_PASS);
    ck_assert_int_eq(on_reference("copy shape=4 refuse=invalid"), STATUS_FAIL);
    ck_assert_int_eq(on_reference("copy shape=4 refuse=unsupported"), STATUS_SKIP);
}
END_TEST

START_TEST(an_output_that_the_library_describes_otherwise_fails)
{
    struct test_case c = *case_from("copy shape=3x5 x.valid=0:2,0:5");
    c.tensors[1].desc.has_valid = false;
    comes_to(STATUS_FAIL, "reference: f32 3x5, valid in [0:2, 0:5]\ntw_validate: f32 3x5", &c);
    c = *case_from("copy shape=3x5");
    c.tensors[1].desc.shape[1] = 4;
    comes_to(STATUS_FAIL, "the reference and tw_validate describe y differently", &c);
}
END_TEST

SUITE("trials", a_failure_says_where_the_wrong_elements_lie,
      a_failure_shows_the_first_and_worst_with_their_inputs,
      a_case_is_weak_if_a_constant_would_pass_though_the_truth_varies,
      weakness_follows_wrapping_and_flushing, expect_holds_floats_to_one_ulp_and_integers_exactly,
      rtol_and_atol_replace_the_ulp, a_loose_expect_does_not_loosen_the_judge,
      a_refusal_must_come_from_the_backend_too, a_refused_run_must_change_nothing,
      overwriting_an_omitted_input_is_refused_without_a_run,
      only_unsupported_makes_a_backends_refusal_a_skip, a_case_too_big_is_a_skip_with_its_reason,
      each_variant_is_judged_on_fresh_memory, all_variants_are_a_skip_only_if_none_applies,
      the_standard_judge_skips_what_needs_the_strict_one,
      the_reference_alone_runs_only_expectations_and_refusals,
      an_output_that_the_library_describes_otherwise_fails)
