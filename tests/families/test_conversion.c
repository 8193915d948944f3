/* The references of cast, requantize and dynamic_quantize_linear against MPFR, and their bounds
 * against the classic bugs. */
#include <mpfr.h>

#include "tests/judging/fake.h"

enum { X, Y, Y_SCALE, Y_ZERO_POINT };

static void set_element(mpfr_ptr x, const ref_tensor *tensor, int64_t index)
{
    if (tensor->type->is_float)
        mpfr_set_d(x, number_at(tensor, index), MPFR_RNDN);
    else
        mpfr_set_si(x, ref_integer(tensor->type, bits_at(tensor, index)), MPFR_RNDN);
}

/* To the nearest multiple of the type's step at x. */
static void round_to_float(mpfr_ptr x, ref_type type)
{
    if (!mpfr_regular_p(x))
        return;
    const long limit = type->storage == TW_F16 ? 16 : 128, exponent = mpfr_get_exp(x);
    const long step = (exponent > 3 - limit ? exponent : 3 - limit) - 1 - ref_fraction_bits(type);
    mpfr_div_2si(x, x, step, MPFR_RNDN);
    mpfr_roundeven(x, x);
    mpfr_mul_2si(x, x, step, MPFR_RNDN);
    if (mpfr_regular_p(x) && mpfr_get_exp(x) > limit)
        mpfr_set_inf(x, mpfr_sgn(x));
}

static void saturate(mpfr_ptr x, ref_type type)
{
    if (mpfr_nan_p(x))
        mpfr_set_si(x, 0, MPFR_RNDN);
    mpfr_trunc(x, x);
    if (mpfr_cmp_si(x, type->min) < 0)
        mpfr_set_si(x, type->min, MPFR_RNDN);
    if (mpfr_cmp_si(x, type->max) > 0)
        mpfr_set_si(x, type->max, MPFR_RNDN);
}

static void assert_element(mpfr_srcptr right, const ref_tensor *tensor, int64_t index)
{
    MPFR_DECL_INIT(ours, 64);
    set_element(ours, tensor, index);
    if (mpfr_nan_p(right) ? !mpfr_nan_p(ours) : !mpfr_equal_p(ours, right))
        ck_abort_msg("%s: element %d is %a, not %a", latest_line, (int)index,
                     number_at(tensor, index), mpfr_get_d(right, MPFR_RNDN));
}

static void assert_cast(const ref_call *call)
{
    const ref_tensor *y = &call->out[0].tensor;
    MPFR_DECL_INIT(x, 64);
    for (int64_t i = 0; i < ref_count(y); i++) {
        set_element(x, &call->in[0], i);
        if (y->type->storage == TW_BOOL)
            mpfr_set_si(x, !mpfr_zero_p(x), MPFR_RNDN);
        else if (y->type->is_float)
            round_to_float(x, y->type);
        else
            saturate(x, y->type);
        assert_element(x, y, i);
    }
}

START_TEST(every_cast_is_that_of_mpfr)
{
    for (tw_dtype from = TW_BOOL; from <= TW_F32; from++)
        for (tw_dtype to = TW_BOOL; to <= TW_F32; to++)
            for (int wide = 0; wide < 2; wide++)
                assert_cast(call_of(
                    case_from("cast overflow=saturate dtype=%s y.dtype=%s shape=4x300 fill=%s",
                              tw_dtype_describe(from)->name, tw_dtype_describe(to)->name,
                              wide ? "wide" : "edges")));
    /* Just past a tie of each type, by less than a double holds. */
    assert_cast(call_of(case_from("cast dtype=s64 y.dtype=bf16 x.values=0x4040000000000001")));
    assert_cast(call_of(case_from("cast dtype=s64 y.dtype=f32 x.values=0x4000004000000001")));
}
END_TEST

/* At f32's precision, each of these operations is one f32 step. */
static void quantize(mpfr_ptr x, mpfr_srcptr scale, long zero, ref_type type)
{
    mpfr_div(x, x, scale, MPFR_RNDN);
    mpfr_roundeven(x, x);
    mpfr_add_si(x, x, zero, MPFR_RNDN);
    saturate(x, type);
}

static void assert_dynamic(const ref_call *call)
{
    const ref_tensor *y = &call->out[0].tensor;
    mpfr_t x, least, most, scale;
    mpfr_inits2(24, x, least, most, scale, NULL);
    mpfr_set_zero(least, 1);
    mpfr_set_zero(most, 1);
    for (int64_t i = 0; i < ref_count(y); i++) {
        set_element(x, &call->in[0], i);
        mpfr_min(least, least, x, MPFR_RNDN);
        mpfr_max(most, most, x, MPFR_RNDN);
    }
    mpfr_sub(scale, most, least, MPFR_RNDN);
    mpfr_div_ui(scale, scale, 255, MPFR_RNDN);
    assert_element(scale, &call->out[1].tensor, 0);
    mpfr_neg(least, least, MPFR_RNDN);
    quantize(least, scale, 0, y->type);
    assert_element(least, &call->out[2].tensor, 0);
    for (int64_t i = 0; i < ref_count(y); i++) {
        set_element(x, &call->in[0], i);
        quantize(x, scale, mpfr_get_si(least, MPFR_RNDN), y->type);
        assert_element(x, y, i);
    }
    mpfr_clears(x, least, most, scale, NULL);
}

START_TEST(dynamic_quantization_rounds_each_step_to_f32)
{
    for (int seed = 0; seed < 300; seed++)
        assert_dynamic(call_of(case_from("dynamic_quantize_linear shape=%d fill=%s seed=%d",
                                         1 + seed, seed % 3 ? "uniform" : "offset", seed)));
}
END_TEST

START_TEST(requantize_is_the_nearest_step)
{
    const ref_call *call = call_of(case_from("requantize dtype=qs16 x.scale=0.013 x.zero=77 "
                                             "y.dtype=qu16 y.scale=0.007 y.zero=999 shape=20000"));
    const ref_tensor *y = &call->out[0].tensor;
    MPFR_DECL_INIT(real, 24);
    MPFR_DECL_INIT(x, 100);
    MPFR_DECL_INIT(scale, 24);
    mpfr_set_flt(scale, y->quant.scale, MPFR_RNDN);
    for (int64_t i = 0; i < ref_count(y); i++) {
        mpfr_set_d(real, number_at(&call->in[0], i) - 77, MPFR_RNDN);
        mpfr_mul_d(real, real, call->in[0].quant.scale, MPFR_RNDN);
        mpfr_set(x, real, MPFR_RNDN);
        quantize(x, scale, 999, y->type);
        assert_element(x, y, i);
    }
}
END_TEST

static void cast_through_f32(void)
{
    for (int64_t i = 0; i < fake_count(X); i++)
        fake_put(Y, i, (float)fake_get(X, i));
}

START_TEST(a_cast_may_neither_round_twice_nor_round_to_an_integer)
{
    fake.standard = true;
    fake.kernel = cast_through_f32;
    PASSES("cast dtype=s32 y.dtype=f16 shape=1000 fill=wide");
    FAILS("wrong", "cast dtype=s32 y.dtype=bf16 shape=4096 fill=exhaustive seed=4112");
    FAILS("wrong", "cast y.dtype=s8 shape=100");
}
END_TEST

static float (*to_whole)(float) = rintf;
static float steps = 255, start_of_range = 0;

/* With reciprocals for all its divisions. */
static void dynamic_kernel(void)
{
    float least = start_of_range, most = -start_of_range;
    for (int64_t i = 0; i < fake_count(X); i++) {
        least = fminf(least, (float)fake_get(X, i));
        most = fmaxf(most, (float)fake_get(X, i));
    }
    const float scale = (most - least) * (1 / steps), zero = rintf(-least * (1 / scale));
    fake_put(Y_SCALE, 0, scale);
    fake_put(Y_ZERO_POINT, 0, zero);
    for (int64_t i = 0; i < fake_count(X); i++)
        fake_put(Y, i, to_whole((float)fake_get(X, i) * (1 / scale)) + zero);
}

START_TEST(standard_passes_reciprocals_and_nothing_worse)
{
    fake.kernel = dynamic_kernel;
    FAILS("wrong", "dynamic_quantize_linear x.values=-3,3,1");
    fake.standard = true;
    PASSES("dynamic_quantize_linear x.values=-3,3,1");
    for (int seed = 0; seed < 50; seed++)
        PASSES("dynamic_quantize_linear shape=2000 seed=%d", seed);
    to_whole = truncf;
    FAILS("wrong", "dynamic_quantize_linear shape=100");
    to_whole = rintf;
    steps = 256;
    FAILS("wrong", "dynamic_quantize_linear shape=100");
    steps = 255;
    start_of_range = INFINITY;
    FAILS("wrong", "dynamic_quantize_linear x.values=1,2,3");
}
END_TEST

static void requantize_by_gain(void)
{
    const tw_quant *from = &fake_desc(X)->quant, *to = &fake_desc(Y)->quant;
    const float gain = from->scale / to->scale;
    for (int64_t i = 0; i < fake_count(X); i++)
        fake_put(Y, i, to_whole((float)(fake_get(X, i) - from->zero) * gain) + (float)to->zero);
}

START_TEST(requantize_may_take_one_gain_but_not_truncate)
{
    const char *line = "requantize dtype=qs16 x.scale=0.3 x.zero=5 y.scale=0.7 shape=20000";
    fake.kernel = requantize_by_gain;
    PASSES("%s", line);
    to_whole = truncf;
    FAILS("wrong", "%s", line);
}
END_TEST

SUITE("conversion", every_cast_is_that_of_mpfr, dynamic_quantization_rounds_each_step_to_f32,
      requantize_is_the_nearest_step, a_cast_may_neither_round_twice_nor_round_to_an_integer,
      standard_passes_reciprocals_and_nothing_worse, requantize_may_take_one_gain_but_not_truncate)
