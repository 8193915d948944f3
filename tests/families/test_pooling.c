/* The references of pooling and resize against MPFR, and their bounds against f32 algorithms. */
#include <mpfr.h>

#include "tests/judging/fake.h"

enum { X, Y };
enum { WIDE_BITS = 400 }; /* hold any short sum of f32 exactly */

static const char *const types[] = {"f32", "f16", "bf16"};
static const char *const fills[] = {"uniform", "exact", "sparse", "offset", "wide", "edges"};

static bool is_next_to(const ref_tensor *y, int64_t index, const mpfr_t wanted)
{
    const uint64_t nearest = ref_encode(y->type, mpfr_get_d(wanted, MPFR_RNDN));
    return llabs(ref_ordinal(y->type, bits_at(y, index)) - ref_ordinal(y->type, nearest)) <= 1;
}

/* On one axis. Each place of the padded x is asked whether the window has a tap there. */
START_TEST(pools_agree_with_mpfr)
{
    for (int seed = 0; seed < 900; seed++) {
        const int length = 7 + seed % 11, taps = 1 + seed % 4, stride = 1 + seed / 4 % 3;
        const int gap = 1 + seed / 12 % 2, before = seed / 5 % taps, after = seed / 7 % taps;
        const int kind = seed / 24 % 3; /* a maximum, a mean, a mean with padding */
        const ref_call *call = call_of(case_from(
            "%s%s kernel_shape=%d strides=%d dilations=%d pads=%d,%d ceil_mode=%d dtype=%s "
            "shape=1x1x%d fill=%s seed=%d",
            kind ? "average_pool" : "max_pool", kind == 2 ? " count_include_pad=1" : "", taps,
            stride, gap, before, after, seed / 72 % 2, types[seed / 300], length, fills[seed % 5],
            seed));
        for (int i = 0; i < ref_count(&call->out[0].tensor); i++) {
            MPFR_DECL_INIT(total, WIDE_BITS);
            MPFR_DECL_INIT(term, WIDE_BITS);
            mpfr_set_d(total, kind ? 0 : -INFINITY, MPFR_RNDN);
            int count = 0;
            for (int at = -before; at < length + after; at++) {
                const int offset = at + before - i * stride;
                const bool on_x = at >= 0 && at < length;
                if (offset < 0 || offset % gap || offset / gap >= taps || (!on_x && kind < 2))
                    continue;
                mpfr_set_d(term, on_x ? number_at(&call->in[X], at) : 0, MPFR_RNDN);
                (kind ? mpfr_add : mpfr_max)(total, total, term, MPFR_RNDN);
                count++;
            }
            mpfr_div_si(total, total, kind ? count : 1, MPFR_RNDN);
            assert_of_case(is_next_to(&call->out[0].tensor, i, total));
        }
    }
}
END_TEST

/* Keys's cubic for a = -0.5 is Catmull and Rom's spline, which is written here in their form. */
static void add_spline(mpfr_t total, const double p[4], const mpfr_t t)
{
    const double coefficients[] = {3 * (p[1] - p[2]) + p[3] - p[0],
                                   2 * p[0] - 5 * p[1] + 4 * p[2] - p[3], p[2] - p[0], 2 * p[1]};
    for (int i = 0; i < COUNT(coefficients); i++) {
        mpfr_mul(total, total, t, MPFR_RNDN);
        mpfr_add_d(total, total, coefficients[i] / 2, MPFR_RNDN);
    }
}

START_TEST(cubic_agrees_with_mpfr)
{
    for (int seed = 0; seed < 200; seed++) {
        const int in = 1 + seed % 13, out = 1 + seed % 29;
        const ref_call *call = call_of(case_from(
            "resize mode=cubic cubic_coeff_a=-0.5 sizes=%d shape=%d seed=%d", out, in, seed));
        for (int i = 0; i < out; i++) {
            MPFR_DECL_INIT(t, WIDE_BITS);
            MPFR_DECL_INIT(total, WIDE_BITS);
            mpfr_set_si(t, (2 * i + 1) * in - out, MPFR_RNDN);
            mpfr_div_si(t, t, 2L * out, MPFR_RNDN);
            const long whole = mpfr_get_si(t, MPFR_RNDD);
            mpfr_sub_si(t, t, whole, MPFR_RNDN);
            double points[4];
            for (long k = 0, at = whole - 1; k < 4; k++, at++)
                points[k] = number_at(&call->in[X], at < 0 ? 0 : at < in ? at : in - 1);
            mpfr_set_zero(total, 1);
            add_spline(total, points, t);
            assert_of_case(is_next_to(&call->out[0].tensor, i, total));
        }
    }
}
END_TEST

static enum {
    SOUND,
    DIVIDES_FIRST,
    DROPS_A_TAP,
    SHORT_SUM,
    DROPS_NAN,
    SHORT_WEIGHT,
    UNCENTRED
} flaw;

static float to_f16(float x)
{
    ref_type f16 = tw_dtype_describe(TW_F16);
    return (float)ref_decode(f16, ref_encode(f16, x));
}

/* One axis, with no padding, from the last tap to the first. */
static void plain_mean(void)
{
    const int64_t taps = fake_width(X) - fake_width(Y) + 1;
    const float reciprocal = 1.0F / (float)taps;
    for (int64_t i = 0; i < fake_count(Y); i++) {
        const int64_t first = i / fake_width(Y) * fake_width(X) + i % fake_width(Y);
        float sum = 0;
        for (int64_t tap = taps - 1; tap >= (flaw == DROPS_A_TAP); tap--) {
            const float x = (float)fake_get(X, first + tap);
            if (flaw == DROPS_NAN && isnan(x))
                continue;
            sum = fake_f32(sum + (flaw == DIVIDES_FIRST ? fake_f32(x * reciprocal) : x));
            sum = flaw == SHORT_SUM ? to_f16(sum) : sum;
        }
        fake_put(Y, i, flaw == DIVIDES_FIRST ? sum : fake_f32(sum / (float)taps));
    }
}

/* The last axis, with coordinates in f32. */
static float place_of(int64_t i)
{
    const float step = (float)fake_width(X) / (float)fake_width(Y),
                index = (float)(i % fake_width(Y));
    const float place = flaw == UNCENTRED ? index * step : (index + 0.5F) * step - 0.5F;
    return fminf(fmaxf(place, 0), (float)fake_width(X) - 1);
}

static void plain_linear(void)
{
    for (int64_t i = 0; i < fake_count(Y); i++) {
        const float place = place_of(i), exact = place - floorf(place);
        const float weight = flaw == SHORT_WEIGHT ? to_f16(exact) : exact;
        const int64_t left = i / fake_width(Y) * fake_width(X) + (int64_t)place;
        const float a = (float)fake_get(X, left), b = (float)fake_get(X, left + (exact > 0));
        fake_put(Y, i, fake_f32(a + fake_f32(fake_f32(b - a) * weight)));
    }
}

static void plain_nearest(void)
{
    for (int64_t i = 0; i < fake_count(Y); i++)
        *fake_result(Y, i) = fake_get_bits(X, i / fake_width(Y) * fake_width(X) +
                                                  (int64_t)ceilf(place_of(i) - 0.5F));
}

START_TEST(plain_algorithms_pass_with_and_without_subnormals)
{
    for (int seed = 0; seed < 720; seed++) {
        const char *fill = fills[seed % 6], *type = types[seed / 240];
        fake.lacks_subnormals = fake.flushes = seed / 6 % 2;
        fake.standard = seed / 12 % 3;
        flaw = seed / 12 % 3 == 2 ? DIVIDES_FIRST : SOUND;
        fake.kernel = plain_mean;
        PASSES("average_pool kernel_shape=%d dtype=%s shape=2x3x70 fill=%s seed=%d", 1 + seed % 61,
               type, fill, seed);
        fake.standard = true;
        fake.kernel = seed % 5 ? plain_linear : plain_nearest;
        PASSES("resize mode=%s sizes=4,%d dtype=%s shape=4x%d fill=%s seed=%d",
               seed % 5 ? "linear" : "nearest", 1 + seed * 7 % 300, type, 1 + seed % 211, fill,
               seed);
    }
}
END_TEST

START_TEST(planted_bugs_fail_both_judges)
{
    for (int standard = 0; standard < 2; standard++) {
        fake.standard = standard;
        fake.kernel = plain_mean;
        for (flaw = DROPS_A_TAP; flaw <= SHORT_SUM; flaw++) {
            FAILS("wrong", "average_pool kernel_shape=9 shape=2x3x70");
            FAILS("wrong", "average_pool kernel_shape=1600 shape=2x3x1601 fill=sparse");
        }
        flaw = DROPS_NAN;
        FAILS("wrong", "average_pool kernel_shape=3 shape=1x1x3 x.values=3e38,3e38,nan");
        fake.kernel = plain_linear;
        for (flaw = SHORT_WEIGHT; flaw <= UNCENTRED; flaw++)
            FAILS("wrong", "resize mode=linear sizes=3,101 shape=3x67");
        flaw = SOUND;
        fake.kernel = plain_nearest;
        FAILS("wrong", "resize nearest_mode=round_prefer_ceil sizes=3,32 shape=3x64");
    }
}
END_TEST

/* The middle of an odd length lies halfway between two elements, and in f32 may lie past that. */
START_TEST(only_the_strict_judge_demands_exact_ties)
{
    int failures[2] = {0};
    flaw = SOUND;
    fake.kernel = plain_nearest;
    for (int standard = 0; standard < 2; standard++)
        for (int out = 1; out < 100; out += 2) {
            fake.standard = standard;
            const struct test_case *c = case_from("resize sizes=%d shape=14", out);
            failures[standard] += trial_of(c)->status == STATUS_FAIL;
        }
    ck_assert_int_gt(failures[0], 0);
    ck_assert_int_eq(failures[1], 0);
}
END_TEST

SUITE("pooling", pools_agree_with_mpfr, cubic_agrees_with_mpfr,
      plain_algorithms_pass_with_and_without_subnormals, planted_bugs_fail_both_judges,
      only_the_strict_judge_demands_exact_ties)
