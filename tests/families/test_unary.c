/* The references of the unary operators against MPFR, and their bounds against classic bugs. */
#include <float.h>

#include "tests/families/unary_trials.h"

static int wide_reciprocal(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return mpfr_ui_div(y, 1, x, rounding);
}

/* MPFR's own takes -0 to +inf. */
static int wide_rsqrt(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    mpfr_sqrt(y, x, rounding);
    return wide_reciprocal(y, y, rounding);
}

static int wide_sign(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return mpfr_nan_p(x) ? mpfr_set(y, x, rounding) : mpfr_set_si(y, mpfr_sgn(x), rounding);
}

/* The limits are those of OpenCL 1.2's table 7.1. */
static const struct function {
    const char *op;
    wide_function *wide;
    double ulp;
} functions[] = {
    {"abs", mpfr_abs, 0},
    {"neg", mpfr_neg, 0},
    {"sign", wide_sign, 0},
    {"ceil", mpfr_rint_ceil, 0},
    {"floor", mpfr_rint_floor, 0},
    {"round", mpfr_rint_roundeven, 0},
    {"sqrt", mpfr_sqrt, 3},
    {"rsqrt", wide_rsqrt, 2},
    {"reciprocal", wide_reciprocal, 2.5},
    {"exp", mpfr_exp, 3},
    {"log", mpfr_log, 3},
    {"sin", mpfr_sin, 4},
    {"cos", mpfr_cos, 4},
    {"tan", mpfr_tan, 5},
    {"asin", mpfr_asin, 4},
    {"acos", mpfr_acos, 4},
    {"atan", mpfr_atan, 5},
    {"sinh", mpfr_sinh, 4},
    {"cosh", mpfr_cosh, 4},
    {"tanh", mpfr_tanh, 5},
    {"asinh", mpfr_asinh, 4},
    {"acosh", mpfr_acosh, 4},
    {"atanh", mpfr_atanh, 5},
    {"erf", mpfr_erf, 16},
};

START_TEST(references_agree_with_mpfr)
{
    for (int i = 0; i < COUNT(functions); i++)
        assert_agrees_with(functions[i].op, functions[i].wide);
}
END_TEST

static wide_function *spoilt;
static double spoilt_by;

static void miss_by_some_ulp(void)
{
    MPFR_DECL_INIT(y, 53);
    for (int64_t i = 0; i < fake_count(1); i++) {
        mpfr_set_d(y, fake_get(0, i), MPFR_RNDN);
        spoilt(y, y, MPFR_RNDN);
        const double right = mpfr_get_d(y, MPFR_RNDN);
        fake_put(1, i, isnormal(right) ? right + ldexp(spoilt_by, ilogb(right) - 23) : right);
    }
}

START_TEST(each_bound_is_the_specifications_limit)
{
    fake.kernel = miss_by_some_ulp;
    for (const struct function *f = functions; f < functions + COUNT(functions); f++) {
        spoilt = f->wide;
        spoilt_by = f->ulp * 0.999;
        PASSES("%s shape=300", f->op);
        spoilt_by = f->ulp + 0.75;
        FAILS("are wrong", "%s shape=300", f->op);
    }
    mpfr_free_cache();
}
END_TEST

IN_F32(abs_by_comparing, x < 0 ? -x : x)
IN_F32(neg_by_subtracting, 0 - x)
IN_F32(sign_without_nan, (float)((x > 0) - (x < 0)))
IN_F32(floor_by_an_int, fabsf(x) < 0x1p23F ? (float)(int)x : x)
IN_F32(exp_by_one_product, exp2f((float)M_LOG2E *x))
IN_F32(sin_with_a_short_pi, sinf(fmodf(x, 2 * (float)M_PI)))
IN_F32(sinh_that_cancels, (expf(x) - expf(-x)) / 2)
IN_F32(cosh_that_overflows, (expf(x) + expf(-x)) / 2)
IN_F32(asinh_by_its_logarithm, logf(x + sqrtf(x * x + 1)))
IN_F32(atanh_by_its_logarithm, logf((1 + x) / (1 - x)) / 2)
IN_F32(acos_from_asin, (float)M_PI_2 - asinf(x))
IN_F32(rsqrt_by_a_poor_root, 1 / (sqrtf(x) * (1 + 0x1p-22F)))

START_TEST(classic_bugs_fail)
{
    assert_verdict(FAILS_BOTH, "abs", abs_by_comparing);
    assert_verdict(FAILS_BOTH, "neg", neg_by_subtracting);
    assert_verdict(FAILS_BOTH, "sign", sign_without_nan);
    assert_verdict(FAILS_BOTH, "floor", floor_by_an_int);
    assert_verdict(FAILS_BOTH, "round", roundf);
    assert_verdict(FAILS_BOTH, "exp", exp_by_one_product);
    assert_verdict(FAILS_BOTH, "sin", sin_with_a_short_pi);
    assert_verdict(FAILS_BOTH, "sinh", sinh_that_cancels);
    assert_verdict(FAILS_BOTH, "cosh", cosh_that_overflows);
    assert_verdict(FAILS_BOTH, "asinh", asinh_by_its_logarithm);
    assert_verdict(FAILS_BOTH, "atanh", atanh_by_its_logarithm);
    assert_verdict(FAILS_BOTH, "acos", acos_from_asin);
}
END_TEST

START_TEST(standard_lets_rsqrt_be_a_root_and_a_division)
{
    assert_verdict(STANDARD_ONLY, "rsqrt", rsqrt_by_a_poor_root);
}
END_TEST

IN_F32(log_with_a_negative_zero, -(0 - logf(x)))
IN_F32(exp_that_never_reaches_zero, isnan(x) ? x : fmaxf(expf(x), FLT_TRUE_MIN))
IN_F32(cos_that_misses_one, x == 0 ? 1 - FLT_EPSILON / 2 : cosf(x))
IN_F32(tanh_that_stops_short, isinf(x) ? copysignf(1 - FLT_EPSILON / 2, x) : tanhf(x))
IN_F32(reciprocal_with_one_zero, 1 / x + 0.0F)

START_TEST(strict_demands_the_prescribed_results)
{
    assert_verdict(STANDARD_ONLY, "log", log_with_a_negative_zero);
    assert_verdict(STANDARD_ONLY, "exp", exp_that_never_reaches_zero);
    assert_verdict(STANDARD_ONLY, "cos", cos_that_misses_one);
    assert_verdict(STANDARD_ONLY, "tanh", tanh_that_stops_short);
    assert_verdict(STANDARD_ONLY, "reciprocal", reciprocal_with_one_zero);
}
END_TEST

START_TEST(only_a_device_without_subnormals_may_flush)
{
    static const struct {
        const char *op;
        float (*function)(float x);
    } flushed[] = {{"log", logf}, {"sqrt", sqrtf}, {"ceil", ceilf}, {"exp", expf}, {"sin", sinf}};
    fake.flushes = true;
    for (int i = 0; i < COUNT(flushed); i++) {
        fake.lacks_subnormals = false;
        assert_verdict(FAILS_BOTH, flushed[i].op, flushed[i].function);
        fake.lacks_subnormals = true;
        assert_verdict(PASSES_BOTH, flushed[i].op, flushed[i].function);
    }
}
END_TEST

static float (*rounding)(float x);

static void quantized_exp(void)
{
    const tw_quant *from = &fake_desc(0)->quant, *to = &fake_desc(1)->quant;
    for (int64_t i = 0; i < fake_count(1); i++) {
        const float x = (float)(fake_get(0, i) - from->zero) * from->scale;
        fake_put(1, i, (double)rounding(expf(x) / to->scale) + to->zero);
    }
}

START_TEST(a_quantized_result_is_rounded_to_the_nearest_step)
{
    static const char line[] = "exp dtype=qs16 x.scale=0.0001 x.zero=9 y.dtype=qs16 y.scale=0.0004 "
                               "y.zero=-20000 shape=65536 fill=exhaustive";
    fake.kernel = quantized_exp;
    rounding = rintf;
    PASSES("%s", line);
    rounding = truncf;
    FAILS("are wrong", "%s", line);
}
END_TEST

SUITE("unary", references_agree_with_mpfr, each_bound_is_the_specifications_limit,
      classic_bugs_fail, standard_lets_rsqrt_be_a_root_and_a_division,
      strict_demands_the_prescribed_results, only_a_device_without_subnormals_may_flush,
      a_quantized_result_is_rounded_to_the_nearest_step)
