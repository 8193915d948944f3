/* Which stored values pass. test_normalization.c has the operator whose results are inexact. */
#include "tests/judging/fake.h"
#include "validation/case/spelling.h"

static const char *answers;

static void put_answers(void)
{
    int y = MAX_TENSORS - 1;
    while (!fake_desc(y))
        y--;
    struct elements values;
    struct problem problem;
    ck_assert_msg(read_elements(answers, NULL, fake_desc(y)->dtype, &values, &problem), "%s",
                  problem.text);
    ck_assert_int_eq(values.count, fake_count(y));
    for (int64_t i = 0; i < values.count; i++)
        *fake_result(y, i) = ref_load(fake_type(y), values.data, i);
    elements_free(&values);
}

/* Whether a device passes that stores these values in the last output. */
static bool takes(const char *line, const char *values)
{
    answers = values;
    fake.tamper = put_answers;
    const struct outcome *outcome = trial_of(case_from("%s", line));
    fake.tamper = NULL;
    assert_of_case(outcome->status == STATUS_PASS || outcome->status == STATUS_FAIL);
    return outcome->status == STATUS_PASS;
}

static void at_both_judges(const char *line, const char *right, const char *wrong)
{
    for (int standard = 0; standard < 2; standard++) {
        fake.standard = standard;
        ck_assert_msg(takes(line, right), "%s fails %s", line, right);
        ck_assert_msg(!takes(line, wrong), "%s passes %s", line, wrong);
    }
}

static void right_kernels_pass(void)
{
    static const char *const lines[] = {
        "greater shape=6x37",
        "greater dtype=bf16 shape=6x37 y.dtype=bool",
        "quantize shape=6x37 y.scale=0.3 y.zero=7",
        "quantize shape=6x37 y.dtype=qs16 y.scale=2e-38",
        "dequantize dtype=qs16 shape=6x37 x.scale=3.1 y.dtype=f16",
        "quantize_minmax shape=20x1x2x9 range=auto",
        "quantize_minmax shape=40x1x1x3 range=none",
        "minmax shape=40x1x1x3",
        "magnitude_phase shape=6x37",
        "magnitude_phase dtype=s32 shape=99 norm=l1 angle=unsigned"};
    for (int i = 0; i < COUNT(lines); i++)
        for (int fill = 0; fill_names[fill]; fill++)
            for (int seed = 0; seed < 8; seed++) {
                fake.standard = seed % 2;
                PASSES("%s fill=%s seed=%d", lines[i], fill_names[fill], seed);
            }
}

START_TEST(right_kernels_pass_on_every_fill)
{
    right_kernels_pass();
    fake.lacks_subnormals = true;
    right_kernels_pass();
    fake.flushes = true;
    right_kernels_pass();
}
END_TEST

START_TEST(exact_results_fail_by_one_step)
{
    at_both_judges("greater a.values=2,1 b.values=1,2", "255,0", "1,0");
    at_both_judges("copy dtype=s64 x.values=9007199254740993", "9007199254740993",
                   "9007199254740992");
    at_both_judges("dequantize x.values=3 x.scale=0.5", "1.5", "1.5000001");
    at_both_judges("minmax shape=1x1x2 x.values=1,2", "1,2", "1,2.0000002");
    at_both_judges("magnitude_phase gx.values=3 gy.values=4 phase=none", "5", "4");
}
END_TEST

START_TEST(nan_and_infinity_pass_only_where_they_are_right)
{
    at_both_judges("mean_stddev_norm x.values=1,3", "-1,1", "-1,nan");
    at_both_judges("mean_stddev_norm x.values=1,3", "-1,1", "-1,inf");
    at_both_judges("mean_stddev_norm x.values=1,inf", "0xffc00001,nan", "nan,inf");
    at_both_judges("minmax shape=1x1x2 x.values=1,inf", "1,inf", "1,3.4028235e38");
}
END_TEST

START_TEST(movement_keeps_payloads_and_the_sign_of_zero)
{
    at_both_judges("copy x.values=0x7fa00001", "0x7fa00001", "0x7fe00001");
    at_both_judges("copy dtype=f16 x.values=0xfe00", "0xfe00", "0x7e00");
    at_both_judges("copy x.values=-0", "-0", "0");
    at_both_judges("shift by=1 x.values=1,2", "0,1", "-0,1");
}
END_TEST

START_TEST(either_zero_is_right_in_a_range_but_not_in_a_product)
{
    at_both_judges("minmax shape=1x1x2 x.values=-0,0", "0,-0", "0,1e-45");
    at_both_judges("dequantize x.values=0", "0", "-0");
}
END_TEST

static void round_ties_away(void)
{
    const tw_quant *quant = &fake_desc(1)->quant;
    for (int64_t i = 0; i < fake_count(1); i++)
        if (!isnan(fake_get(0, i)))
            fake_put(1, i, roundf((float)fake_get(0, i) / quant->scale) + (double)quant->zero);
}

START_TEST(the_edges_fill_catches_ties_rounded_away_from_zero)
{
    fake.tamper = round_ties_away;
    for (int seed = 0; seed < 20; seed++) {
        fake.standard = seed % 2;
        FAILS("wrong", "quantize shape=200 y.scale=0.25 y.zero=9 fill=edges seed=%d", seed);
    }
}
END_TEST

static void multiply_by_reciprocal(void)
{
    const tw_quant *quant = &fake_desc(1)->quant;
    for (int64_t i = 0; i < fake_count(1); i++)
        if (!isnan(fake_get(0, i)))
            fake_put(1, i, rintf((float)fake_get(0, i) * (1 / quant->scale)) + (double)quant->zero);
}

START_TEST(a_reciprocal_passes_only_the_standard_judge)
{
    static const char *const types[] = {"qu8", "qs8", "qu16", "qs16"};
    static const char *const scales[] = {"0.3", "0.007", "7", "1.9999999", "3e-30", "7e30"};
    int strict_failures = 0;
    fake.tamper = multiply_by_reciprocal;
    for (int seed = 0; seed < 96; seed++) {
        const struct test_case *c =
            case_from("quantize shape=500 y.dtype=%s y.scale=%s y.zero=100 fill=edges seed=%d",
                      types[seed % 4], scales[seed / 4 % COUNT(scales)], seed);
        fake.standard = true;
        comes_to(STATUS_PASS, "", c);
        fake.standard = false;
        strict_failures += trial_of(c)->status == STATUS_FAIL;
    }
    ck_assert_int_gt(strict_failures, 48);
}
END_TEST

START_TEST(a_quantizer_gets_a_neighbour_only_at_an_inexact_boundary)
{
    fake.standard = true;
    ck_assert(takes("quantize x.values=7.5,7.500001 y.scale=3", "3,2"));
    ck_assert(!takes("quantize x.values=7.5 y.scale=3", "4"));
    ck_assert(!takes("quantize x.values=7.50001 y.scale=3", "2"));
    ck_assert(!takes("quantize x.values=10 y.scale=4", "3"));
    ck_assert(!takes("quantize x.values=1e30 y.scale=3", "254"));
    ck_assert(!takes("quantize x.values=nan y.scale=3", "1"));
    ck_assert(takes("quantize_minmax x.shape=1x1x1 x.values=1.5 range.values=0,3", "127"));
    ck_assert(!takes("quantize_minmax x.shape=1x1x1 x.values=1.5 range.values=0,3", "129"));
    ck_assert(!takes("quantize_minmax x.shape=1x1x1 x.values=2 range.values=0,4", "127"));
    fake.standard = false;
    ck_assert(!takes("quantize x.values=7.5 y.scale=3", "3"));
    ck_assert(!takes("quantize_minmax x.shape=1x1x1 x.values=1.5 range.values=0,3", "127"));
}
END_TEST

/* 1 / 2^127 is subnormal. 256 / 1e-37 overflows, and 256 / 1e-36 does not. */
START_TEST(a_reciprocal_is_excused_only_where_f32_cannot_hold_it)
{
#define BINS "quantize_minmax x.shape=1x1x1 "
    for (int i = 0; i < 4; i++) {
        fake.standard = i % 2;
        fake.lacks_subnormals = i / 2;
        const bool excused = fake.standard && fake.lacks_subnormals;
        ck_assert(takes("quantize x.values=0x1p127 y.scale=0x1p127 y.zero=5", "5") == excused);
        ck_assert(!takes("quantize x.values=0x1p127 y.scale=0x1p127 y.zero=5", "7"));
        ck_assert(!takes("quantize x.values=0x1p126 y.scale=0x1p126 y.zero=5", "5"));
        ck_assert(takes(BINS "x.values=0x1p126 range.values=0,0x1p127", "0") == excused);
        ck_assert(!takes(BINS "x.values=0x1p125 range.values=0,0x1p126", "0"));
        ck_assert(takes(BINS "x.values=2e-38 range.values=0,1e-37", "255") == (i > 0));
        ck_assert(takes(BINS "x.values=2e-38 range.values=0,1e-36", "255") == (i > 1));
    }
}
END_TEST

/* mpmath: hypot(16382, 128) is 16382.50005, hypot(16382, 127) is 16382.49227, and 4 ULP there are
 * 0.0039. */
START_TEST(an_s16_magnitude_gets_a_neighbour_near_a_half_at_standard)
{
#define MAGNITUDE "magnitude_phase phase=none gx.values=16382 "
    ck_assert(!takes(MAGNITUDE "gy.values=128", "16382"));
    fake.standard = true;
    ck_assert(takes(MAGNITUDE "gy.values=128", "16382"));
    at_both_judges(MAGNITUDE "gy.values=128", "16383", "16384");
    at_both_judges(MAGNITUDE "gy.values=127", "16382", "16383");
    at_both_judges(MAGNITUDE "gy.values=128 dtype=s32", "16383", "16382");
    at_both_judges(MAGNITUDE "gy.values=128 norm=l1", "16510", "16509");
}
END_TEST

/* mpmath: atan2(gy, 10**6) * 128 / pi is -0.50018 for gy = -12277, and -0.50120 for -12302;
 * degrees(atan2(gy, 10**6)) is 30.00042 for 577360, and 30.00128 for 577380. */
START_TEST(a_phase_gets_a_neighbour_within_a_thousandth_of_a_step)
{
#define PHASE "magnitude_phase dtype=s32 gx.values=1000000 "
    at_both_judges(PHASE "gy.values=-12277", "255", "254");
    at_both_judges(PHASE "gy.values=-12277", "0", "1");
    at_both_judges(PHASE "gy.values=-12302", "255", "0");
    at_both_judges(PHASE "gy.values=-1", "0", "255");
    at_both_judges(PHASE "gy.values=577360 angle=unsigned", "29", "31");
    at_both_judges(PHASE "gy.values=577380 angle=unsigned", "30", "29");
    at_both_judges(PHASE "gy.values=1 angle=unsigned", "0", "255");
    at_both_judges(PHASE "gy.values=-1 angle=unsigned", "180", "0");
}
END_TEST

START_TEST(axes_and_diagonals_get_no_neighbour)
{
    at_both_judges("magnitude_phase gx.values=7 gy.values=7 angle=unsigned", "45", "44");
    at_both_judges("magnitude_phase gx.values=0 gy.values=-7 angle=unsigned", "90", "89");
    at_both_judges("magnitude_phase gx.values=-7 gy.values=0 angle=unsigned", "180", "179");
}
END_TEST

START_TEST(flushing_is_excused_only_on_a_device_that_admits_it)
{
    static const char *const lines[] = {
        "greater a.values=1e-40,2e-40,0 b.values=0,1e-40,-1e-40",
        "greater dtype=bf16 a.values=1e-40 b.values=0",
        "quantize x.values=1e-38 y.scale=1.2e-38",
        "quantize_minmax x.shape=1x1x1 x.values=1e-38 range.values=0,1e-36",
        "minmax shape=1x1x2 x.values=-1e-40,1e-39",
        "mean_stddev_norm x.values=-1e-39,1e-39"};
    fake.flushes = true;
    for (int i = 0; i < 2 * COUNT(lines); i++) {
        fake.standard = i % 2;
        fake.lacks_subnormals = true;
        PASSES("%s", lines[i / 2]);
        fake.lacks_subnormals = false;
        FAILS("wrong", "%s", lines[i / 2]);
    }
}
END_TEST

START_TEST(flushing_excuses_nothing_else)
{
    fake.lacks_subnormals = true;
    at_both_judges("copy x.values=1e-40", "1e-40", "0");
    at_both_judges("shift by=1 dtype=bf16 x.values=1e-40,1", "0,1e-40", "0,0");
    at_both_judges("greater dtype=f16 a.values=6e-8 b.values=0", "255", "0");
    at_both_judges("dequantize x.values=1 x.scale=1e-6 y.dtype=f16", "1e-6", "0");
    at_both_judges("mean_stddev_norm dtype=f16 x.values=-1e-6,1e-6 epsilon=1", "-1e-6,1e-6", "0,0");
    at_both_judges("greater a.values=0x00800000 b.values=1e-40", "255", "0");
    at_both_judges("greater a.values=1e-40 b.values=0", "0", "1");
    at_both_judges("quantize x.values=1e-38 y.scale=1.2e-38", "1", "2");
    at_both_judges("minmax shape=1x1x2 x.values=0,1e-40", "1e-40,0", "0,0x00800000");
}
END_TEST

SUITE("results", right_kernels_pass_on_every_fill, exact_results_fail_by_one_step,
      nan_and_infinity_pass_only_where_they_are_right, movement_keeps_payloads_and_the_sign_of_zero,
      either_zero_is_right_in_a_range_but_not_in_a_product,
      the_edges_fill_catches_ties_rounded_away_from_zero,
      a_reciprocal_passes_only_the_standard_judge,
      a_quantizer_gets_a_neighbour_only_at_an_inexact_boundary,
      a_reciprocal_is_excused_only_where_f32_cannot_hold_it,
      an_s16_magnitude_gets_a_neighbour_near_a_half_at_standard,
      a_phase_gets_a_neighbour_within_a_thousandth_of_a_step, axes_and_diagonals_get_no_neighbour,
      flushing_is_excused_only_on_a_device_that_admits_it, flushing_excuses_nothing_else)
