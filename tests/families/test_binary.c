/* The references of the binary family against MPFR and GMP, and their bounds against f32 kernels,
 * both right and with the classic bugs. */
#include <gmp.h>
#include <mpfr.h>

#include "tests/judging/fake.h"

enum { A, B };

static const char *const fills[] = {"uniform", "wide", "edges"};

typedef int mpfr_pair(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static int squared_difference(mpfr_ptr y, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t mode)
{
    mpfr_sub(y, a, b, mode);
    return mpfr_sqr(y, y, mode);
}

static int p_relu(mpfr_ptr y, mpfr_srcptr x, mpfr_srcptr slope, mpfr_rnd_t mode)
{
    return !mpfr_nan_p(x) && mpfr_sgn(x) < 0 ? mpfr_mul(y, x, slope, mode) : mpfr_set(y, x, mode);
}

/* a - b * floor(a / b). The precision holds any quotient of f32 to well below 1. */
static int floored_mod(mpfr_ptr y, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t mode)
{
    if (mpfr_inf_p(b) && mpfr_regular_p(a))
        return mpfr_set(y, mpfr_signbit(a) == mpfr_signbit(b) ? a : b, mode);
    mpfr_div(y, a, b, mode);
    mpfr_floor(y, y);
    if (!mpfr_zero_p(y))
        mpfr_mul(y, y, b, mode);
    mpfr_sub(y, a, y, mode);
    return mpfr_copysign(y, y, b, mode);
}

static void assert_meets(const ref_call *call, mpfr_pair *function)
{
    const ref_tensor *ours = &call->out[0].tensor;
    mpfr_t a, b, y;
    mpfr_inits2(400, a, b, y, NULL);
    for (int64_t i = 0; i < ref_count(ours); i++) {
        mpfr_set_d(a, number_at(&call->in[A], i), MPFR_RNDN);
        if (call->in[B].type->is_float)
            mpfr_set_d(b, number_at(&call->in[B], i), MPFR_RNDN);
        else
            mpfr_set_si(b, ref_integer(call->in[B].type, bits_at(&call->in[B], i)), MPFR_RNDN);
        function(y, a, b, MPFR_RNDN);
        const double right = mpfr_get_flt(y, MPFR_RNDN);
        if (bits_at(ours, i) != ref_encode(ours->type, right))
            ck_abort_msg("%s: %a and %a give %a, not %a", latest_line, mpfr_get_d(a, MPFR_RNDN),
                         mpfr_get_d(b, MPFR_RNDN), number_at(ours, i), right);
    }
    mpfr_clears(a, b, y, NULL);
}

START_TEST(floats_are_those_of_mpfr)
{
    static const struct {
        const char *op;
        mpfr_pair *function;
    } rows[] = {{"add", mpfr_add},     {"sub", mpfr_sub},
                {"mul", mpfr_mul},     {"div", mpfr_div},
                {"mod", floored_mod},  {"mod fmod=1", mpfr_fmod},
                {"pow", mpfr_pow},     {"pow b.dtype=s64", mpfr_pow},
                {"hypot", mpfr_hypot}, {"atan2", mpfr_atan2},
                {"p_relu", p_relu},    {"squared_difference", squared_difference}};
    for (int row = 0; row < COUNT(rows); row++)
        for (int fill = 0; fill < COUNT(fills); fill++)
            assert_meets(call_of(case_from("%s shape=4x300 fill=%s", rows[row].op, fills[fill])),
                         rows[row].function);
}
END_TEST

typedef void mpz_pair(mpz_ptr, mpz_srcptr, mpz_srcptr);

static void whole_squared_difference(mpz_ptr y, mpz_srcptr a, mpz_srcptr b)
{
    mpz_sub(y, a, b);
    mpz_mul(y, y, y);
}

/* A long exponent is cut to one that is as odd and overflows too; that keeps a saturated power. */
static void saturating_power(mpz_ptr y, mpz_srcptr a, mpz_srcptr b)
{
    const bool is_long = mpz_sgn(b) < 0 || mpz_cmp_ui(b, 100) > 0;
    mpz_pow_ui(y, a, is_long ? 100UL + mpz_odd_p(b) : mpz_get_ui(b));
    if (mpz_sgn(b) < 0 && mpz_cmpabs_ui(y, 1) != 0)
        mpz_set_ui(y, 0);
}

static void wrapping_power(mpz_ptr y, mpz_srcptr a, mpz_srcptr b)
{
    mpz_ui_pow_ui(y, 2, 64);
    if (mpz_sgn(b) < 0)
        saturating_power(y, a, b);
    else
        mpz_powm(y, a, b, y);
}

static unsigned long count_of(mpz_srcptr b)
{
    return mpz_sgn(b) < 0 || mpz_cmp_ui(b, 100) > 0 ? 100 : mpz_get_ui(b);
}

static void shift_left(mpz_ptr y, mpz_srcptr a, mpz_srcptr b)
{
    mpz_mul_2exp(y, a, count_of(b));
}

static void shift_right(mpz_ptr y, mpz_srcptr a, mpz_srcptr b)
{
    mpz_fdiv_q_2exp(y, a, count_of(b));
}

static uint64_t stored(mpz_ptr y, ref_type type, bool saturate)
{
    if (saturate && mpz_cmp_si(y, type->min) < 0)
        mpz_set_si(y, type->min);
    if (saturate && mpz_cmp_si(y, type->max) > 0)
        mpz_set_si(y, type->max);
    mpz_fdiv_r_2exp(y, y, 8 * type->bytes);
    return mpz_get_ui(y);
}

static void assert_equals(const ref_call *call, mpz_pair *function)
{
    const ref_tensor *ours = &call->out[0].tensor;
    const bool divides = call->op.code == TW_DIV || call->op.code == TW_MOD;
    mpz_t a, b, y;
    mpz_inits(a, b, y, NULL);
    for (int64_t i = 0; i < ref_count(ours); i++) {
        mpz_set_si(a, ref_integer(ours->type, bits_at(&call->in[A], i)));
        mpz_set_si(b, ref_integer(ours->type, bits_at(&call->in[B], i)));
        mpz_set_ui(y, 0);
        if (!divides || mpz_sgn(b) != 0)
            function(y, a, b);
        if (bits_at(ours, i) != stored(y, ours->type, strstr(latest_line, "saturate")))
            ck_abort_msg("%s: wrong for %ld and %ld", latest_line, mpz_get_si(a), mpz_get_si(b));
    }
    mpz_clears(a, b, y, NULL);
}

START_TEST(integers_are_those_of_gmp)
{
    static const struct {
        const char *op;
        mpz_pair *function;
    } rows[] = {{"add", mpz_add},
                {"add overflow=saturate", mpz_add},
                {"sub", mpz_sub},
                {"sub overflow=saturate", mpz_sub},
                {"mul", mpz_mul},
                {"mul overflow=saturate", mpz_mul},
                {"squared_difference", whole_squared_difference},
                {"squared_difference overflow=saturate", whole_squared_difference},
                {"div", mpz_tdiv_q},
                {"div overflow=saturate", mpz_tdiv_q},
                {"mod", mpz_fdiv_r},
                {"mod fmod=1", mpz_tdiv_r},
                {"pow", wrapping_power},
                {"pow overflow=saturate", saturating_power},
                {"bitwise_and", mpz_and},
                {"bitwise_or", mpz_ior},
                {"bitwise_xor", mpz_xor},
                {"bit_shift", shift_left},
                {"bit_shift direction=right", shift_right}};
    for (int row = 0; row < COUNT(rows); row++)
        for (tw_dtype dtype = TW_U8; dtype <= TW_S64; dtype++)
            for (int fill = 0; fill < COUNT(fills); fill++)
                assert_equals(call_of(case_from("%s dtype=%s shape=1000 fill=%s", rows[row].op,
                                                tw_dtype_describe(dtype)->name, fills[fill])),
                              rows[row].function);
}
END_TEST

static float (*formula)(float a, float b);

static float real_at(int tensor, int64_t index)
{
    const tw_quant *quant = &fake_desc(tensor)->quant;
    const float x = (float)fake_get(tensor, index);
    return fake_type(tensor)->is_quantized ? (x - (float)quant->zero) * quant->scale : x;
}

static void kernel(void)
{
    const int y = fake.job->input_count;
    const tw_quant *quant = &fake_desc(y)->quant;
    for (int64_t i = 0; i < fake_count(y); i++) {
        const float real = fake_f32(formula(real_at(A, i), real_at(B, i)));
        fake_put(y, i,
                 fake_type(y)->is_quantized ? rintf(real / quant->scale) + (float)quant->zero
                                            : real);
    }
}

#define FORMULA(name, expression)       \
    static float name(float a, float b) \
    {                                   \
        return expression;              \
    }

/* clang-format off */
FORMULA(sum, a + b)
FORMULA(product, a * b)
FORMULA(quotient, a / b)
FORMULA(square, (a - b) * (a - b))
FORMULA(least, isnan(a) || a < b ? a : b)
FORMULA(power_by_log, exp2f(b * log2f(a)))
FORMULA(scaled_length, fmaxf(fabsf(a), fabsf(b)) *
        sqrtf(1 + powf(fminf(fabsf(a), fabsf(b)) / fmaxf(fabsf(a), fabsf(b)), 2)))
FORMULA(angle_by_atan, atanf(a / b) + (b < 0 ? copysignf((float)M_PI, a) : 0))

FORMULA(sum_a_step_off, nextafterf(a + b, 0))
FORMULA(sum_half_a_percent_off, (a + b) * 1.005F)
FORMULA(expanded_square, a * a - 2 * a * b + b * b)
FORMULA(plain_length, sqrtf(a * a + b * b))
FORMULA(half_plane_angle, atanf(a / b))
FORMULA(by_reciprocal, a * (1 / b))
FORMULA(mod_by_floor, a - b * floorf(a / b))
FORMULA(nan_or_length, isnan(a + b) ? NAN : hypotf(a, b))
FORMULA(slope_by_max, fmaxf(a, a * b))
/* clang-format on */

struct trial {
    float (*formula)(float a, float b);
    const char *line;
};

static void run_all(const struct trial trials[], int count, enum status status)
{
    fake.kernel = kernel;
    for (int i = 0; i < count; i++) {
        formula = trials[i].formula;
        comes_to(status, status == STATUS_PASS ? "" : "wrong", case_from("%s", trials[i].line));
    }
}

#define QUANTIZED " dtype=qs8 a.scale=0.11 b.scale=0.07 b.zero=9 y.scale=0.2 shape=3000"

START_TEST(plain_f32_passes_with_or_without_subnormals)
{
    static const struct trial trials[] = {{sum, "add shape=4x2000 fill=edges"},
                                          {product, "mul shape=4x2000 fill=edges"},
                                          {quotient, "div shape=4x2000 fill=edges"},
                                          {square, "squared_difference shape=4x2000 fill=edges"},
                                          {least, "min shape=4x2000 fill=edges"},
                                          {fmodf, "mod fmod=1 shape=4x2000 fill=edges"},
                                          {powf, "pow shape=4x2000 fill=edges"},
                                          {hypotf, "hypot shape=4x2000 fill=edges"},
                                          {atan2f, "atan2 shape=4x2000 fill=edges"},
                                          {sum, "add" QUANTIZED},
                                          {square, "squared_difference" QUANTIZED}};
    for (int flushes = 0; flushes < 2; flushes++) {
        fake.flushes = fake.lacks_subnormals = flushes;
        run_all(trials, COUNT(trials), STATUS_PASS);
    }
}
END_TEST

START_TEST(standard_passes_other_stable_formulas)
{
    static const struct trial trials[] = {
        {power_by_log, "pow a.values=1.3,1.41,0.7,3 b.values=300,-201,199,70"},
        {nan_or_length, "hypot a.values=inf,3 b.values=0x7fa00000,4"},
        {scaled_length, "hypot shape=4x2000 fill=wide"},
        {angle_by_atan, "atan2 shape=4x2000"}};
    run_all(trials, 2, STATUS_FAIL);
    fake.standard = true;
    run_all(trials, COUNT(trials), STATUS_PASS);
}
END_TEST

START_TEST(classic_bugs_fail_at_both_levels)
{
    static const struct trial trials[] = {{sum_a_step_off, "add shape=100"},
                                          {sum_half_a_percent_off, "add" QUANTIZED},
                                          {expanded_square, "squared_difference shape=1000"},
                                          {plain_length, "hypot shape=1000 fill=wide"},
                                          {nan_or_length, "hypot a.values=inf b.values=nan"},
                                          {half_plane_angle, "atan2 shape=100"},
                                          {by_reciprocal, "div shape=1000 fill=edges"},
                                          {mod_by_floor, "mod shape=1000"},
                                          {fmodf, "mod shape=100"},
                                          {power_by_log, "pow shape=1000 fill=edges"},
                                          {powf, "pow a.values=-1 b.dtype=s32 b.values=16777217"},
                                          {fminf, "min shape=1000 fill=edges"},
                                          {slope_by_max, "p_relu shape=100"}};
    for (int standard = 0; standard < 2; standard++) {
        fake.standard = standard;
        run_all(trials, COUNT(trials), STATUS_FAIL);
    }
}
END_TEST

START_TEST(flushing_fails_on_a_device_that_claims_subnormals)
{
    static const struct trial trials[] = {{sum, "add shape=1000 fill=edges"},
                                          {quotient, "div shape=1000 fill=edges"},
                                          {least, "min shape=1000 fill=edges"}};
    fake.flushes = true;
    run_all(trials, COUNT(trials), STATUS_FAIL);
}
END_TEST

SUITE("binary", floats_are_those_of_mpfr, integers_are_those_of_gmp,
      plain_f32_passes_with_or_without_subnormals, standard_passes_other_stable_formulas,
      classic_bugs_fail_at_both_levels, flushing_fails_on_a_device_that_claims_subnormals)
