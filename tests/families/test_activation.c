/* The references of the activations against ONNX's formulas in MPFR, and their bounds against the
 * ways in which people write them. */
#include "tests/families/unary_trials.h"

/* The body sets y from x, and may use t. */
#define WIDE(name, ...)                                             \
    static int wide_##name(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t r) \
    {                                                               \
        MPFR_DECL_INIT(t, WIDE_BITS);                               \
        (void)t;                                                    \
        return __VA_ARGS__;                                         \
    }

static int within(mpfr_ptr y, mpfr_srcptr x, double least, double most)
{
    if (mpfr_nan_p(x) || (mpfr_cmp_d(x, least) >= 0 && mpfr_cmp_d(x, most) <= 0))
        return mpfr_set(y, x, MPFR_RNDN);
    return mpfr_set_d(y, mpfr_cmp_d(x, least) < 0 ? least : most, MPFR_RNDN);
}

static bool is_negative(mpfr_srcptr x)
{
    return !mpfr_nan_p(x) && mpfr_sgn(x) < 0;
}

/* The attributes are those of the table below. */
WIDE(relu, (void)r, within(y, x, 0, INFINITY))
WIDE(clip, (void)r, within(y, x, -0.5, 3))
WIDE(leaky_relu, mpfr_mul_d(y, x, is_negative(x) ? 0.01F : 1, r))
WIDE(thresholded_relu, mpfr_cmp_d(x, 0.3F) > 0 ? mpfr_set(y, x, r) : mpfr_set_ui(y, 0, r))
WIDE(elu, mpfr_exp(t, x, r), mpfr_sub_ui(t, t, 1, r),
     is_negative(x) ? mpfr_mul_d(y, t, 1.7F, r) : mpfr_set(y, x, r))
WIDE(selu, wide_elu(t, x, r), mpfr_mul_d(y, t, 1.1F, r))
WIDE(celu, mpfr_div_d(t, x, 1.7F, r), is_negative(x) ? wide_elu(y, t, r) : mpfr_set(y, x, r))
WIDE(sigmoid, mpfr_neg(t, x, r), mpfr_exp(t, t, r), mpfr_add_ui(t, t, 1, r),
     mpfr_ui_div(y, 1, t, r))
WIDE(hard_sigmoid, mpfr_mul_d(t, x, 0.2F, r), mpfr_add_d(t, t, 0.5, r), within(y, t, 0, 1))
WIDE(hard_swish, mpfr_div_ui(t, x, 6, r), mpfr_add_d(t, t, 0.5, r), within(t, t, 0, 1),
     mpfr_mul(y, x, t, r))
/* Even MPFR's exp overflows in the end, where 1 is nothing beside it. */
WIDE(softplus, mpfr_exp(t, x, r), mpfr_add_ui(t, t, 1, r),
     mpfr_inf_p(t) ? mpfr_set(y, x, r) : mpfr_log(y, t, r))
WIDE(softsign, mpfr_abs(t, x, r), mpfr_add_ui(t, t, 1, r), mpfr_div(y, x, t, r))
WIDE(swish, mpfr_mul_d(t, x, 1.7F, r), wide_sigmoid(t, t, r), mpfr_mul(y, x, t, r))
WIDE(mish, wide_softplus(t, x, r), mpfr_tanh(t, t, r), mpfr_mul(y, x, t, r))
WIDE(gated, mpfr_add_ui(t, y, 1, r), mpfr_div_ui(t, t, 2, r), mpfr_mul(y, x, t, r))
WIDE(gelu, mpfr_sqrt_ui(t, 2, r), mpfr_div(t, x, t, r), mpfr_erf(y, t, r), wide_gated(y, x, r))
WIDE(gelu_tanh, mpfr_pow_ui(y, x, 3, r), mpfr_mul_ui(y, y, 44715, r), mpfr_div_ui(y, y, 1000000, r),
     mpfr_add(y, y, x, r), mpfr_const_pi(t, r), mpfr_ui_div(t, 2, t, r), mpfr_sqrt(t, t, r),
     mpfr_mul(y, y, t, r), mpfr_tanh(y, y, r), wide_gated(y, x, r))

START_TEST(references_agree_with_mpfr)
{
    assert_agrees_with("relu", wide_relu);
    assert_agrees_with("clip min=-0.5 max=3", wide_clip);
    assert_agrees_with("leaky_relu", wide_leaky_relu);
    assert_agrees_with("thresholded_relu alpha=0.3", wide_thresholded_relu);
    assert_agrees_with("elu alpha=1.7", wide_elu);
    assert_agrees_with("selu alpha=1.7 gamma=1.1", wide_selu);
    assert_agrees_with("celu alpha=1.7", wide_celu);
    assert_agrees_with("sigmoid", wide_sigmoid);
    assert_agrees_with("hard_sigmoid", wide_hard_sigmoid);
    assert_agrees_with("hard_swish", wide_hard_swish);
    assert_agrees_with("softplus", wide_softplus);
    assert_agrees_with("softsign", wide_softsign);
    assert_agrees_with("swish alpha=1.7", wide_swish);
    assert_agrees_with("mish", wide_mish);
    assert_agrees_with("gelu", wide_gelu);
    assert_agrees_with("gelu approximate=tanh", wide_gelu_tanh);
}
END_TEST

IN_F32(plain_sigmoid, 1 / (1 + expf(-x)))
IN_F32(plain_swish, x / (1 + expf(-x)))
IN_F32(plain_elu, x < 0 ? expf(x) - 1 : x)
IN_F32(plain_selu, 1.050701F * (x > 0 ? x : 1.6732632F * expf(x) - 1.6732632F))
IN_F32(plain_celu, x < 0 ? 3 * (expf(x / 3) - 1) : x)
IN_F32(guarded_softplus, x > 20 ? x : logf(1 + expf(x)))
IN_F32(plain_mish, tanhf(logf(1 + expf(x))) * x)
IN_F32(plain_gelu, 0.5F * x * (1 + erff(x / sqrtf(2))))
IN_F32(plain_gelu_tanh, 0.5F * x * (1 + tanhf(0.7978845608F * (x + 0.044715F * powf(x, 3)))))
IN_F32(plain_hard_swish, fmaxf(0, fminf(1, x / 6 + 0.5F)) * x)
IN_F32(softsign_with_its_limit, isinf(x) ? copysignf(1, x) : x / (1 + fabsf(x)))

START_TEST(the_defining_formulas_pass_only_at_standard)
{
    assert_verdict(STANDARD_ONLY, "sigmoid", plain_sigmoid);
    assert_verdict(STANDARD_ONLY, "swish", plain_swish);
    assert_verdict(STANDARD_ONLY, "elu", plain_elu);
    assert_verdict(STANDARD_ONLY, "selu", plain_selu);
    assert_verdict(STANDARD_ONLY, "celu alpha=3", plain_celu);
    assert_verdict(STANDARD_ONLY, "softplus", guarded_softplus);
    assert_verdict(STANDARD_ONLY, "mish", plain_mish);
    assert_verdict(STANDARD_ONLY, "gelu", plain_gelu);
    assert_verdict(STANDARD_ONLY, "gelu approximate=tanh", plain_gelu_tanh);
    assert_verdict(STANDARD_ONLY, "hard_swish", plain_hard_swish);
    assert_verdict(STANDARD_ONLY, "softsign", softsign_with_its_limit);
}
END_TEST

IN_F32(stable_sigmoid, x < 0 ? expf(x) / (1 + expf(x)) : 1 / (1 + expf(-x)))
IN_F32(stable_swish, fake_f32(stable_sigmoid(1.7F * x)) * x)
IN_F32(stable_softplus, fmaxf(x, 0) + log1pf(expf(-fabsf(x))))
IN_F32(stable_mish, fake_f32(tanhf(stable_softplus(x))) * x)
IN_F32(stable_gelu, fake_f32(erfcf(-x / (float)M_SQRT2) / 2) * x)
IN_F32(stable_celu, x < 0 ? 1e20F * expm1f(fake_f32(x / 1e20F)) : x)
IN_F32(fused_hard_sigmoid, isnan(x) ? x : fmaxf(0, fminf(1, fmaf(0.2F, x, 0.5F))))
IN_F32(unfused_hard_sigmoid, isnan(x) ? x : fmaxf(0, fminf(1, 0.2F * x + 0.5F)))

START_TEST(stable_forms_pass_whether_or_not_the_device_flushes)
{
    for (int flushes = 0; flushes < 2; flushes++) {
        fake.flushes = fake.lacks_subnormals = flushes;
        assert_verdict(PASSES_BOTH, "sigmoid", stable_sigmoid);
        assert_verdict(PASSES_BOTH, "swish alpha=1.7", stable_swish);
        assert_verdict(PASSES_BOTH, "softplus", stable_softplus);
        assert_verdict(PASSES_BOTH, "mish", stable_mish);
        assert_verdict(PASSES_BOTH, "gelu", stable_gelu);
        assert_verdict(PASSES_BOTH, "celu alpha=1e20", stable_celu);
        assert_verdict(PASSES_BOTH, "hard_sigmoid", fused_hard_sigmoid);
        assert_verdict(PASSES_BOTH, "hard_sigmoid", unfused_hard_sigmoid);
    }
}
END_TEST

IN_F32(overflowing_softplus, log1pf(expf(x)))
IN_F32(overflowing_sigmoid, expf(x) / (1 + expf(x)))
IN_F32(overflowing_tanh, expm1f(2 * x) / (expm1f(2 * x) + 2))
IN_F32(overflowing_mish, expf(x) * (expf(x) + 2) / (expf(x) * (expf(x) + 2) + 2) * x)
IN_F32(overflowing_gelu, (1 + erff(x / sqrtf(2))) * x / 2)

START_TEST(an_avoidable_overflow_fails)
{
    assert_verdict(FAILS_BOTH, "softplus", overflowing_softplus);
    assert_verdict(FAILS_BOTH, "sigmoid", overflowing_sigmoid);
    assert_verdict(FAILS_BOTH, "tanh", overflowing_tanh);
    assert_verdict(FAILS_BOTH, "mish", overflowing_mish);
    assert_verdict(FAILS_BOTH, "gelu", overflowing_gelu);
}
END_TEST

IN_F32(relu_without_nan, fmaxf(x, 0))
IN_F32(threshold_that_includes, x >= 1 ? x : 0)
IN_F32(softplus_cut_early, x > 10 ? x : stable_softplus(x))
IN_F32(sigmoid_cut_early, x < -16 ? 0 : stable_sigmoid(x))
IN_F32(selu_with_short_constants, 1.0507F * (x < 0 ? 1.6733F * expm1f(x) : x))
IN_F32(celu_as_elu, x < 0 ? 3 * expm1f(x) : x)

START_TEST(near_misses_fail)
{
    assert_verdict(FAILS_BOTH, "relu", relu_without_nan);
    assert_verdict(FAILS_BOTH, "thresholded_relu", threshold_that_includes);
    assert_verdict(FAILS_BOTH, "softplus", softplus_cut_early);
    assert_verdict(FAILS_BOTH, "sigmoid", sigmoid_cut_early);
    assert_verdict(FAILS_BOTH, "selu", selu_with_short_constants);
    assert_verdict(FAILS_BOTH, "celu alpha=3", celu_as_elu);
    assert_verdict(FAILS_BOTH, "gelu", plain_gelu_tanh);
    assert_verdict(FAILS_BOTH, "gelu approximate=tanh", stable_gelu);
    assert_verdict(FAILS_BOTH, "hard_sigmoid alpha=0.16666667", fused_hard_sigmoid);
}
END_TEST

SUITE("activation", references_agree_with_mpfr, the_defining_formulas_pass_only_at_standard,
      stable_forms_pass_whether_or_not_the_device_flushes, an_avoidable_overflow_fails,
      near_misses_fail)
