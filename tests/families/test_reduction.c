/* The references of the reductions against MPFR, and their bounds against f32 algorithms, both
 * sound and not. */
#include <mpfr.h>

#include "tests/judging/fake.h"

enum { X, Y };
enum { WIDE_BITS = 640 }; /* hold any short sum of squares of f32 exactly */

static const char *const operators[] = {"reduce_sum",         "reduce_mean",       "reduce_l1",
                                        "reduce_l2",          "reduce_sum_square", "reduce_prod",
                                        "reduce_log_sum_exp", "reduce_min",        "reduce_max"};
static const char *const types[] = {"f32", "f16", "bf16"};

static void fold_wide(tw_opcode code, mpfr_t total, mpfr_t term, bool first)
{
    if (code == TW_REDUCE_L1)
        mpfr_abs(term, term, MPFR_RNDN);
    if (code == TW_REDUCE_L2 || code == TW_REDUCE_SUM_SQUARE)
        mpfr_sqr(term, term, MPFR_RNDN);
    if (code == TW_REDUCE_LOG_SUM_EXP)
        mpfr_exp(term, term, MPFR_RNDN);
    if (first || mpfr_nan_p(term))
        mpfr_set(total, term, MPFR_RNDN);
    else if (!mpfr_nan_p(total))
        (code == TW_REDUCE_PROD  ? mpfr_mul
         : code == TW_REDUCE_MIN ? mpfr_min
         : code == TW_REDUCE_MAX ? mpfr_max
                                 : mpfr_add)(total, total, term, MPFR_RNDN);
}

/* The middle one of three axes is kept. */
static double wide_result(const ref_call *call, int64_t middle)
{
    const ref_tensor *x = &call->in[0];
    const tw_opcode code = call->op.code;
    MPFR_DECL_INIT(total, WIDE_BITS);
    MPFR_DECL_INIT(term, WIDE_BITS);
    long count = 0;
    for (int64_t i = 0; i < ref_count(x); i++)
        if (i / x->shape[2] % x->shape[1] == middle) {
            mpfr_set_d(term, number_at(x, i), MPFR_RNDN);
            fold_wide(code, total, term, !count++);
        }
    if (code == TW_REDUCE_MEAN)
        mpfr_div_si(total, total, count, MPFR_RNDN);
    if (code == TW_REDUCE_L2)
        mpfr_sqrt(total, total, MPFR_RNDN);
    if (code == TW_REDUCE_LOG_SUM_EXP)
        mpfr_log(total, total, MPFR_RNDN);
    return mpfr_get_d(total, MPFR_RNDN);
}

static bool is_next_to(const ref_tensor *y, int64_t index, double wanted)
{
    const int64_t steps =
        ref_ordinal(y->type, bits_at(y, index)) - ref_ordinal(y->type, ref_encode(y->type, wanted));
    return isnan(wanted) ? isnan(number_at(y, index)) : steps >= -1 && steps <= 1;
}

START_TEST(reductions_agree_with_mpfr)
{
    /* Not even MPFR has the exponential of a huge number, which the first three fills avoid. */
    static const char *const fills[] = {"uniform", "offset", "sparse", "wide", "edges"};
    for (int op = 0; op < COUNT(operators); op++)
        for (int seed = 0; seed < 45; seed++) {
            const int fill = seed % (strstr(operators[op], "exp") ? 3 : COUNT(fills));
            const ref_call *call = call_of(
                case_from("%s axes=0,-1 dtype=%s shape=%dx8x%d fill=%s seed=%d", operators[op],
                          types[seed / 15], 1 + seed % 2, 1 + seed % 7, fills[fill], seed));
            for (int64_t i = 0; i < 8; i++)
                assert_of_case(is_next_to(&call->out[0].tensor, i, wide_result(call, i)));
        }
}
END_TEST

START_TEST(running_sums_agree_with_mpfr)
{
    enum { ROWS = 9, COLUMNS = 4 };
    MPFR_DECL_INIT(sum, WIDE_BITS);
    for (int seed = 0; seed < 60; seed++) {
        const int exclusive = seed % 2, reverse = seed / 2 % 2;
        const ref_call *call = call_of(case_from(
            "cum_sum exclusive=%d reverse=%d dtype=%s shape=%dx%d fill=%s seed=%d", exclusive,
            reverse, types[seed % 3], ROWS, COLUMNS, fill_names[seed % 5], seed));
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            mpfr_set_zero(sum, 1);
            for (int j = i % COLUMNS; j < ROWS * COLUMNS; j += COLUMNS)
                if (j == i ? !exclusive : (j > i) == reverse)
                    mpfr_add_d(sum, sum, number_at(&call->in[0], j), MPFR_RNDN);
            assert_of_case(is_next_to(&call->out[0].tensor, i, mpfr_get_d(sum, MPFR_RNDN)));
        }
    }
}
END_TEST

START_TEST(an_element_of_top_k_has_its_place_by_how_many_beat_it)
{
    enum { LENGTH = 60 };
    for (int seed = 0; seed < 120; seed++) {
        const int k = 1 + seed / 2, largest = seed % 2;
        const ref_call *call =
            call_of(case_from("top_k k=%d largest=%d dtype=%s shape=%d fill=edges seed=%d", k,
                              largest, seed % 3 ? "f16" : "s8", LENGTH, seed));
        const ref_tensor *x = &call->in[0];
        for (int i = 0; i < LENGTH; i++) {
            int place = 0;
            for (int j = 0; j < LENGTH; j++) {
                const double ours = isnan(number_at(x, i)) ? 2e9 : fmin(number_at(x, i), 1e9);
                const double theirs = isnan(number_at(x, j)) ? 2e9 : fmin(number_at(x, j), 1e9);
                place += theirs == ours ? j < i : (theirs > ours) == largest;
            }
            assert_of_case(place >= k || (number_at(&call->out[1].tensor, place) == i &&
                                          bits_at(&call->out[0].tensor, place) == bits_at(x, i)));
        }
    }
}
END_TEST

/* Kernels over the last axis, as a user might write them. */
static struct {
    bool backwards, short_total, unshifted, divides_first;
    int64_t dropped; /* counts from 1 */
} kernel;

static float accumulated(double value)
{
    ref_type f16 = tw_dtype_describe(TW_F16);
    return kernel.short_total ? (float)ref_decode(f16, ref_encode(f16, value)) : fake_f32(value);
}

static float term_of(tw_opcode code, float x, float top, float count)
{
    return code == TW_REDUCE_L1                                   ? fabsf(x)
           : code == TW_REDUCE_L2 || code == TW_REDUCE_SUM_SQUARE ? x * x
           : code == TW_REDUCE_LOG_SUM_EXP                        ? expf(x - top)
           : code == TW_REDUCE_MEAN && kernel.divides_first       ? x / count
                                                                  : x;
}

static float fold_row(tw_opcode code, int64_t start, int64_t width)
{
    float top = -INFINITY, total = code == TW_REDUCE_PROD ? 1 : 0;
    for (int64_t i = 0; code == TW_REDUCE_LOG_SUM_EXP && i < width; i++)
        top = fmaxf(top, (float)fake_get(X, start + i));
    top = kernel.unshifted || isinf(top) ? 0 : top;
    for (int64_t i = 0; i < width; i++) {
        const float x = (float)fake_get(X, start + (kernel.backwards ? width - 1 - i : i));
        const float term = fake_f32(term_of(code, x, top, (float)width));
        if (i + 1 != kernel.dropped)
            total = accumulated(code == TW_REDUCE_PROD ? total * term : total + term);
    }
    return code == TW_REDUCE_L2                              ? sqrtf(total)
           : code == TW_REDUCE_LOG_SUM_EXP                   ? top + logf(total)
           : code == TW_REDUCE_MEAN && !kernel.divides_first ? total / (float)width
                                                             : total;
}

static void fold_rows(void)
{
    for (int64_t row = 0; row < fake_count(Y); row++)
        fake_put(Y, row, fold_row(fake.job->op.code, row * fake_width(X), fake_width(X)));
}

enum { ARITHMETIC = 7 }; /* of the operators */

START_TEST(plain_loops_pass_the_standard_judge)
{
    static const int widths[] = {1, 2, 3, 17, 300};
    fake.kernel = fold_rows;
    fake.standard = true;
    int seed = 0;
    for (int op = 0; op < ARITHMETIC; op++)
        for (int fill = 0; fill_names[fill]; fill++)
            for (int i = 0; i < 8 * COUNT(widths); i++) {
                kernel.backwards = kernel.divides_first = i & 1;
                fake.lacks_subnormals = fake.flushes = i & 2;
                PASSES("%s axes=1 dtype=%s shape=%dx%d fill=%s seed=%d", operators[op],
                       types[i & 4 ? 1 + seed % 2 : 0], 2 + 60 / widths[i / 8], widths[i / 8],
                       fill_names[fill], seed);
                seed += 1 + i % 2;
            }
}
END_TEST

START_TEST(one_dropped_term_of_a_million_fails_both_judges)
{
    fake.kernel = fold_rows;
    for (int standard = 0; standard < 2; standard++) {
        fake.standard = standard;
        kernel.dropped = 0;
        PASSES("reduce_sum shape=1048576 fill=exact");
        kernel.dropped = 777777;
        FAILS(" wrong: ", "reduce_sum shape=1048576 fill=exact");
        kernel.dropped = 100000;
        FAILS(" wrong: ", "reduce_mean shape=100000 fill=sparse");
        FAILS(" wrong: ", "reduce_l2 shape=100000 fill=sparse");
        FAILS(" wrong: ", "reduce_prod shape=100000 fill=sparse");
        FAILS(" wrong: ", "reduce_log_sum_exp shape=100000 fill=sparse");
    }
}
END_TEST

START_TEST(an_f16_accumulator_fails_the_standard_judge)
{
    fake.kernel = fold_rows;
    fake.standard = true;
    PASSES("reduce_sum axes=1 dtype=f16 shape=9x61 fill=exact");
    kernel.short_total = true;
    FAILS(" wrong: ", "reduce_sum axes=1 dtype=f16 shape=9x61 fill=exact");
    FAILS(" wrong: ", "reduce_mean axes=1 dtype=f16 shape=9x61 fill=exact");
    FAILS(" wrong: ", "reduce_sum shape=100000 fill=sparse");
}
END_TEST

START_TEST(exponentials_that_overflow_or_vanish_fail_the_standard_judge)
{
    fake.kernel = fold_rows;
    fake.standard = kernel.unshifted = true;
    FAILS(" wrong: ", "reduce_log_sum_exp x.values=89,89");
    FAILS(" wrong: ", "reduce_log_sum_exp x.values=-10000,-10000");
}
END_TEST

START_TEST(plain_loops_break_the_promises_of_the_strict_judge)
{
    fake.kernel = fold_rows;
    FAILS(" wrong: ", "reduce_sum axes=1 shape=4x131071 fill=step seed=3");
    FAILS(" wrong: ", "reduce_l2 x.values=3e30,4e30");
    FAILS(" wrong: ", "reduce_l2 x.values=3e-30,4e-30");
    FAILS(" wrong: ", "reduce_prod x.values=1e30,1e30,1e-30");
}
END_TEST

SUITE("reduction", reductions_agree_with_mpfr, running_sums_agree_with_mpfr,
      an_element_of_top_k_has_its_place_by_how_many_beat_it, plain_loops_pass_the_standard_judge,
      one_dropped_term_of_a_million_fails_both_judges, an_f16_accumulator_fails_the_standard_judge,
      exponentials_that_overflow_or_vanish_fail_the_standard_judge,
      plain_loops_break_the_promises_of_the_strict_judge)
