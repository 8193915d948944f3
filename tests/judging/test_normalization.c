/* The bounds of mean_stddev_norm against f32 algorithms, both stable and not. */
#include "tests/judging/fake.h"

struct moments {
    float mean, variance;
};

static struct moments (*measure)(int64_t start, int64_t width);
static float (*accumulate)(double) = fake_f32;
static int64_t dropped_terms;

static float x_at(int64_t index)
{
    return (float)fake_get(0, index);
}

static struct moments two_passes(int64_t start, int64_t width)
{
    float sum = 0, squares = 0;
    for (int64_t i = start; i < start + width - dropped_terms; i++)
        sum = accumulate(sum + x_at(i));
    const float mean = fake_f32(sum / (float)width);
    for (int64_t i = start; i < start + width - dropped_terms; i++) {
        const float distance = fake_f32(x_at(i) - mean);
        squares = accumulate(squares + fake_f32(distance * distance));
    }
    return (struct moments){mean, fake_f32(squares / (float)width)};
}

static struct moments welford(int64_t start, int64_t width)
{
    float mean = 0, squares = 0;
    for (int64_t i = 0; i < width; i++) {
        const float x = x_at(start + i), step = fake_f32(x - mean);
        mean = fake_f32(mean + fake_f32(step / (float)(i + 1)));
        squares = fake_f32(squares + fake_f32(step * fake_f32(x - mean)));
    }
    return (struct moments){mean, fake_f32(squares / (float)width)};
}

/* Clamped, so that no NaN gives it away. */
static struct moments mean_of_squares(int64_t start, int64_t width)
{
    float sum = 0, squares = 0;
    for (int64_t i = start; i < start + width; i++) {
        sum = accumulate(sum + x_at(i));
        squares = accumulate(squares + x_at(i) * x_at(i));
    }
    const float mean = sum / (float)width;
    return (struct moments){mean, fmaxf(squares / (float)width - mean * mean, 0)};
}

/* The same formula at its best: only its two means are rounded. */
static struct moments mean_of_exact_squares(int64_t start, int64_t width)
{
    double sum = 0, squares = 0;
    for (int64_t i = start; i < start + width; i++) {
        sum += x_at(i);
        squares += (double)x_at(i) * x_at(i);
    }
    const float mean = (float)(sum / (double)width);
    return (struct moments){mean, fmaxf(fmaf(-mean, mean, (float)(squares / (double)width)), 0)};
}

static struct moments sample_variance(int64_t start, int64_t width)
{
    struct moments moments = two_passes(start, width);
    moments.variance *= (float)width / (float)(width - 1);
    return moments;
}

static float to_f16(double value)
{
    ref_type f16 = tw_dtype_describe(TW_F16);
    return (float)ref_decode(f16, ref_encode(f16, value));
}

static void normalize(void)
{
    const int64_t width = fake_width(0), count = fake_count(0);
    const float epsilon = fake_f32(fake.job->op.mean_stddev_norm.epsilon);
    for (int64_t start = 0; start < count; start += width) {
        const struct moments row = measure(start, width);
        const float gain = 1 / sqrtf(row.variance + epsilon);
        for (int64_t i = start; i < start + width; i++)
            fake_put(1, i, fake_f32(x_at(i) - row.mean) * gain);
    }
}

static void use(struct moments (*algorithm)(int64_t, int64_t))
{
    measure = algorithm;
    fake.kernel = normalize;
}

static const char *const types[] = {"f32", "f16", "bf16"};

static void passes_many_cases(void)
{
    static const int widths[] = {1, 2, 3, 5, 16, 61, 128, 257, 1500};
    static const char *const epsilons[] = {"1e-8", "1e-5", "0.5", "1e-38", "1e-45", "1e20", "3e38"};
    int seed = 0;
    for (int type = 0; type < COUNT(types); type++)
        for (int fill = 0; fill_names[fill]; fill++)
            for (int width = 0; width < COUNT(widths); width++)
                for (int epsilon = (type + width) % 3; epsilon < COUNT(epsilons); epsilon += 3)
                    PASSES("mean_stddev_norm dtype=%s shape=%dx%d fill=%s epsilon=%s seed=%d",
                           types[type], 2 + 128 / widths[width], widths[width], fill_names[fill],
                           epsilons[epsilon], seed++);
}

static void passes_with_and_without_subnormals(void)
{
    passes_many_cases();
    fake.lacks_subnormals = fake.flushes = true;
    passes_many_cases();
}

START_TEST(arithmetic_in_double_passes_the_strict_judge)
{
    passes_with_and_without_subnormals();
}
END_TEST

START_TEST(two_sequential_passes_pass_the_standard_judge)
{
    fake.standard = true;
    use(two_passes);
    passes_with_and_without_subnormals();
}
END_TEST

START_TEST(welford_passes_the_standard_judge)
{
    fake.standard = true;
    use(welford);
    passes_with_and_without_subnormals();
}
END_TEST

START_TEST(only_the_strict_judge_wants_constant_and_huge_rows_right)
{
    static const char *const rows[] = {"0.1,0.1,0.1,0.1,0.1,0.1,0.1", "-3e38,3e38", "1e20,2e20"};
    use(two_passes);
    for (int i = 0; i < COUNT(rows); i++) {
        fake.standard = false;
        FAILS("wrong", "mean_stddev_norm x.values=%s", rows[i]);
        fake.standard = true;
        PASSES("mean_stddev_norm x.values=%s", rows[i]);
    }
}
END_TEST

static void fails_both_judges(const char *dtype, int width, const char *fill)
{
    for (int seed = 0; seed < 16; seed++) {
        fake.standard = seed % 2;
        FAILS("wrong", "mean_stddev_norm dtype=%s shape=8x%d fill=%s seed=%d", dtype, width, fill,
              seed / 2);
    }
}

START_TEST(a_mean_of_squares_fails_both_judges)
{
    static const int widths[] = {2, 3, 16, 61, 128, 300, 1024, 4096};
    use(mean_of_squares);
    for (int i = 0; i < COUNT(widths); i++)
        fails_both_judges("f32", widths[i], "offset");
    accumulate = to_f16;
    fails_both_judges("f16", 61, "offset");
}
END_TEST

/* Rows of consecutive numbers from 8192, whose bits are 0x46000000. */
#define RAMP(width) \
    "mean_stddev_norm shape=2x%d fill=exhaustive seed=%d", width, 0x23000000 / (width)

START_TEST(a_ramp_tells_stable_sums_of_a_long_row_from_a_mean_of_squares)
{
    fake.standard = true;
    for (int width = 1024; width <= 8192; width *= 2) {
        use(welford);
        PASSES(RAMP(width));
        use(two_passes);
        const struct outcome *outcome = PASSES(RAMP(width));
        assert_of_case(!outcome->unjudged && !outcome->weak);
        use(mean_of_exact_squares);
        FAILS("wrong", RAMP(width));
    }
}
END_TEST

static double last_result;

static void put_last_result(void)
{
    fake_put(1, fake_count(1) - 1, last_result);
}

/* In steps of 2^-10, the ramp of 4096 has a deviation of 1182 and ends 2047.5 from its mean, which
 * may be off by 1029.5. So y = 1.73 may be from 1018 / 2212 = 0.46 to 3077 / 153 = 20.1. */
START_TEST(a_wide_standard_bound_reaches_further_from_zero_than_towards_it)
{
    static const double right[] = {0.47, 20}, wrong[] = {0.45, 20.3};
    fake.standard = true;
    fake.tamper = put_last_result;
    for (int i = 0; i < COUNT(right); i++) {
        last_result = right[i];
        ck_assert_double_gt(PASSES(RAMP(4096))->tolerance_used, 0.98);
        last_result = wrong[i];
        FAILS("allowed 0.46", RAMP(4096));
    }
}
END_TEST

START_TEST(an_f16_accumulator_fails_both_judges)
{
    use(two_passes);
    accumulate = to_f16;
    for (int type = 0; type < COUNT(types); type++) {
        fails_both_judges(types[type], 300, "uniform");
        fails_both_judges(types[type], 300, "exact");
    }
}
END_TEST

START_TEST(the_sparse_fill_shows_a_term_dropped_from_a_long_row)
{
    use(two_passes);
    dropped_terms = 1;
    for (int type = 0; type < COUNT(types); type++)
        fails_both_judges(types[type], 4099, "sparse");
}
END_TEST

START_TEST(the_sample_variance_fails_both_judges)
{
    use(sample_variance);
    fails_both_judges("f32", 1000, "uniform");
    fails_both_judges("f16", 1000, "uniform");
}
END_TEST

static void truncate_to_bf16(void)
{
    ref_type f32 = tw_dtype_describe(TW_F32);
    const struct moments row = two_passes(0, fake_width(0));
    for (int64_t i = 0; i < fake_count(0); i++)
        *fake_result(1, i) = ref_encode(f32, (x_at(i) - row.mean) / sqrtf(row.variance)) >> 16;
}

START_TEST(a_store_that_truncates_fails_both_judges)
{
    fake.kernel = truncate_to_bf16;
    FAILS("wrong", "mean_stddev_norm dtype=bf16 shape=61");
    fake.standard = true;
    FAILS("wrong", "mean_stddev_norm dtype=bf16 shape=61");
}
END_TEST

static int64_t steps_off;

static void step_last_result(void)
{
    *fake_result(1, fake_count(1) - 1) += (uint64_t)steps_off;
}

static const struct outcome *off_by(int64_t steps)
{
    steps_off = steps;
    fake.tamper = step_last_result;
    return trial_of(case_from("mean_stddev_norm x.values=-1,1 epsilon=1e-30"));
}

/* By the manual, y = 1 may be off by 8 ULP and (2 + 8) * (1.5 + 3) * 2^-24 at strict, which is
 * 30.5 ULP; and at standard by 14 ULP and (2 * (1 + 9) + (2 + 9) / 2) * 2^-24, which is 26.75. The
 * store adds a half. */
START_TEST(tolerance_used_is_the_share_of_the_documented_bound)
{
    ck_assert_double_eq(off_by(0)->tolerance_used, 0);
    ck_assert_double_eq_tol(off_by(10)->tolerance_used, 9.5 / 30.5, 1e-6);
    ck_assert_int_eq(off_by(30)->status, STATUS_PASS);
    ck_assert_int_eq(off_by(32)->status, STATUS_FAIL);
    ck_assert_double_eq_tol(off_by(32)->tolerance_used, 31.5 / 30.5, 1e-6);
    fake.standard = true;
    ck_assert_int_eq(off_by(27)->status, STATUS_PASS);
    ck_assert_int_eq(off_by(28)->status, STATUS_FAIL);
    assert_contains(off_by(28)->text, "y[1] = 1.0000033, allowed 0.999996");
    assert_contains(off_by(28)->text, " to 1.0000032;");
    ck_assert(isinf(FAILS("must be 1;", "copy x.values=1")->tolerance_used));
}
END_TEST

/* From 128 elements on, y = 1 may be off by 8 ULP and (128 + 8) * 4.5 * 2^-24, which is 314. */
START_TEST(the_strict_bound_stops_growing_and_is_zero_for_a_constant_row)
{
#define TENFOLD(text) text text text text text text text text text text
    static const char line[] =
        "mean_stddev_norm epsilon=1e-30 x.values=-1,1" TENFOLD(TENFOLD(",-1,1"));
    fake.tamper = step_last_result;
    steps_off = 314;
    PASSES(line);
    steps_off = 315;
    FAILS("wrong", line);
    steps_off = 1;
    FAILS("must be 0", "mean_stddev_norm x.values=3,3");
}
END_TEST

static void put_zeros(void)
{
    for (int64_t i = 0; i < fake_count(1); i++)
        fake_put(1, i, 0);
}

static void forget_first(void)
{
    fake_leave_unwritten(1, 0);
}

START_TEST(rows_whose_squares_overflow_are_unjudged_at_standard)
{
    static const char line[] = "mean_stddev_norm shape=2x2 x.values=-1e30,1e30,1,2";
    ck_assert_int_eq(PASSES(line)->unjudged, 0);
    fake.standard = true;
    ck_assert_int_eq(PASSES(line)->unjudged, 2);
    ck_assert_int_eq(PASSES("%s window=0:2,1:2", line)->unjudged, 1);
    fake.tamper = put_zeros;
    FAILS("2 of 4 elements are wrong: all of [1:2, 0:2]", line);
    fake.tamper = forget_first;
    FAILS("1 never written", line);
}
END_TEST

START_TEST(usual_fills_are_judged_in_full_at_standard)
{
    static const char *const fills[] = {"uniform", "offset", "exact", "sparse"};
    fake.standard = true;
    for (int fill = 0; fill < COUNT(fills); fill++)
        for (int width = 16; width <= 4096; width *= 4) {
            const struct outcome *outcome =
                PASSES("mean_stddev_norm shape=4x%d fill=%s", width, fills[fill]);
            assert_of_case(!outcome->unjudged && !outcome->weak);
        }
}
END_TEST

SUITE("normalization", arithmetic_in_double_passes_the_strict_judge,
      two_sequential_passes_pass_the_standard_judge, welford_passes_the_standard_judge,
      only_the_strict_judge_wants_constant_and_huge_rows_right, a_mean_of_squares_fails_both_judges,
      a_ramp_tells_stable_sums_of_a_long_row_from_a_mean_of_squares,
      a_wide_standard_bound_reaches_further_from_zero_than_towards_it,
      an_f16_accumulator_fails_both_judges, the_sparse_fill_shows_a_term_dropped_from_a_long_row,
      the_sample_variance_fails_both_judges, a_store_that_truncates_fails_both_judges,
      tolerance_used_is_the_share_of_the_documented_bound,
      the_strict_bound_stops_growing_and_is_zero_for_a_constant_row,
      rows_whose_squares_overflow_are_unjudged_at_standard,
      usual_fills_are_judged_in_full_at_standard)
