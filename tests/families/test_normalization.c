/* The normalizations' references against MPFR. */
#include <mpfr.h>

#include "tests/judging/cases.h"

enum { PRECISION = 256, SEEDS = 6 };

static const char *const fills[] = {"uniform", "offset", "sparse"};

/* Each test's tensor is 2x6x5. A test says which elements share a row. */
enum { CHANNELS = 6, WIDTH = 5, COUNT_OF_X = 2 * CHANNELS * WIDTH };
#define SHAPE "shape=2x6x5"

typedef bool same_row(int a, int b);

static int channel_of(int index)
{
    return index / WIDTH % CHANNELS;
}

static bool along_last(int a, int b)
{
    return a / WIDTH == b / WIDTH;
}

static bool in_sample(int a, int b)
{
    return a / (CHANNELS * WIDTH) == b / (CHANNELS * WIDTH);
}

static bool along_channels(int a, int b)
{
    return in_sample(a, b) && a % WIDTH == b % WIDTH;
}

static bool in_channel(int a, int b)
{
    return channel_of(a) == channel_of(b);
}

static bool in_group_of_3(int a, int b)
{
    return in_sample(a, b) && channel_of(a) / 3 == channel_of(b) / 3;
}

static bool one_before_to_two_after(int a, int b)
{
    const int distance = channel_of(b) - channel_of(a);
    return along_channels(a, b) && distance >= -1 && distance <= 2;
}

/* The sum of f(x - centre) over the row of an element, and how many terms it has. */
static int sum_row(mpfr_t sum, const ref_call *call, int index, same_row *row,
                   int (*f)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), mpfr_srcptr centre)
{
    MPFR_DECL_INIT(term, PRECISION);
    int count = 0;
    mpfr_set_zero(sum, 1);
    for (int i = 0; i < COUNT_OF_X; i++)
        if (row(index, i)) {
            mpfr_set_d(term, number_at(&call->in[0], i), MPFR_RNDN);
            if (centre)
                mpfr_sub(term, term, centre, MPFR_RNDN);
            f(term, term, MPFR_RNDN);
            mpfr_add(sum, sum, term, MPFR_RNDN);
            count++;
        }
    return count;
}

static void assert_rounds_to(const ref_call *call, int output, int index, mpfr_t truth)
{
    const ref_tensor *out = &call->out[output].tensor;
    const float right = mpfr_get_flt(truth, MPFR_RNDN), ours = (float)number_at(out, index);
    ck_assert_msg(ours == right, "%s: output %d [%d] is %.9g, not %.9g", latest_line, output, index,
                  ours, right);
}

static void check_each(const char *line, same_row *row,
                       void (*check)(const ref_call *call, int index, same_row *row))
{
    for (int seed = 0; seed < SEEDS; seed++) {
        const ref_call *call = call_of(
            case_from("%s " SHAPE " x.fill=%s seed=%d", line, fills[seed % COUNT(fills)], seed));
        for (int i = 0; i < COUNT_OF_X; i++)
            check(call, i, row);
    }
}

/* MPFR's range needs no maximum subtracted. */
static void check_softmax(const ref_call *call, int index, same_row *row)
{
    MPFR_DECL_INIT(y, PRECISION);
    sum_row(y, call, index, row, mpfr_exp, NULL);
    mpfr_log(y, y, MPFR_RNDN);
    mpfr_d_sub(y, number_at(&call->in[0], index), y, MPFR_RNDN);
    if (call->op.code == TW_SOFTMAX)
        mpfr_exp(y, y, MPFR_RNDN);
    assert_rounds_to(call, 0, index, y);
}

START_TEST(softmax_is_the_definition_rounded)
{
    check_each("softmax", along_last, check_softmax);
    check_each("log_softmax", along_last, check_softmax);
    check_each("softmax axis=1", along_channels, check_softmax);
}
END_TEST

static void measure(mpfr_t mean, mpfr_t variance, const ref_call *call, int index, same_row *row)
{
    const int count = sum_row(mean, call, index, row, mpfr_set, NULL);
    mpfr_div_si(mean, mean, count, MPFR_RNDN);
    sum_row(variance, call, index, row, mpfr_sqr, mean);
    mpfr_div_si(variance, variance, count, MPFR_RNDN);
}

/* Every epsilon here is 0.25. */
static void invert_deviation(mpfr_t inverse, mpfr_t variance)
{
    mpfr_add_d(inverse, variance, 0.25, MPFR_RNDN);
    mpfr_rec_sqrt(inverse, inverse, MPFR_RNDN);
}

static void check_y(const ref_call *call, int index, mpfr_t mean, mpfr_t variance, int parameter)
{
    MPFR_DECL_INIT(y, PRECISION);
    MPFR_DECL_INIT(inverse, PRECISION);
    invert_deviation(inverse, variance);
    mpfr_d_sub(y, number_at(&call->in[0], index), mean, MPFR_RNDN);
    mpfr_mul(y, y, inverse, MPFR_RNDN);
    mpfr_mul_d(y, y, number_at(&call->in[1], parameter), MPFR_RNDN);
    if (call->in[2].type)
        mpfr_add_d(y, y, number_at(&call->in[2], parameter), MPFR_RNDN);
    assert_rounds_to(call, 0, index, y);
}

static void check_layer(const ref_call *call, int index, same_row *row)
{
    MPFR_DECL_INIT(mean, PRECISION);
    MPFR_DECL_INIT(variance, PRECISION);
    const int length = (int)ref_count(&call->in[1]);
    measure(mean, variance, call, index, row);
    check_y(call, index, mean, variance, index % length);
    assert_rounds_to(call, 1, index / length, mean);
    invert_deviation(variance, variance);
    assert_rounds_to(call, 2, index / length, variance);
}

static void check_running(const ref_call *call, int output, int channel, mpfr_t current)
{
    mpfr_mul_d(current, current, 0.25, MPFR_RNDN);
    mpfr_add_d(current, current, 0.75 * number_at(&call->in[2 + output], channel), MPFR_RNDN);
    assert_rounds_to(call, output, channel, current);
}

static void check_channels(const ref_call *call, int index, same_row *row)
{
    MPFR_DECL_INIT(mean, PRECISION);
    MPFR_DECL_INIT(variance, PRECISION);
    const int channel = channel_of(index);
    if (row) {
        measure(mean, variance, call, index, row);
    } else {
        mpfr_set_d(mean, number_at(&call->in[3], channel), MPFR_RNDN);
        mpfr_set_d(variance, number_at(&call->in[4], channel), MPFR_RNDN);
    }
    check_y(call, index, mean, variance, channel);
    if (call->out[1].tensor.type) {
        check_running(call, 1, channel, mean);
        check_running(call, 2, channel, variance);
    }
}

START_TEST(standardizing_is_the_definition_rounded)
{
    check_each("layer_normalization epsilon=0.25 mean=auto inv_std_dev=auto", along_last,
               check_layer);
    check_each("layer_normalization epsilon=0.25 axis=1 bias=none mean=auto inv_std_dev=auto",
               in_sample, check_layer);
    check_each("instance_normalization epsilon=0.25", along_last, check_channels);
    check_each("group_normalization epsilon=0.25 num_groups=2", in_group_of_3, check_channels);
    check_each("batch_normalization epsilon=0.25", NULL, check_channels);
    check_each("batch_normalization epsilon=0.25 training_mode=1 momentum=0.75 running_mean=auto "
               "running_var=auto",
               in_channel, check_channels);
}
END_TEST

static void check_rms(const ref_call *call, int index, same_row *row)
{
    MPFR_DECL_INIT(zero, PRECISION);
    MPFR_DECL_INIT(squares, PRECISION);
    const int count = sum_row(squares, call, index, row, mpfr_sqr, NULL);
    mpfr_div_si(squares, squares, count, MPFR_RNDN);
    mpfr_set_zero(zero, 1);
    check_y(call, index, zero, squares, index % count);
}

static void check_lp(const ref_call *call, int index, same_row *row)
{
    MPFR_DECL_INIT(y, PRECISION);
    const bool squares = call->op.lp_normalization.p == 2;
    sum_row(y, call, index, row, squares ? mpfr_sqr : mpfr_abs, NULL);
    if (squares)
        mpfr_sqrt(y, y, MPFR_RNDN);
    if (!mpfr_zero_p(y))
        mpfr_d_div(y, number_at(&call->in[0], index), y, MPFR_RNDN);
    assert_rounds_to(call, 0, index, y);
}

/* x / (2 + 0.5 / 4 * the sum)^(3/4) */
static void check_lrn(const ref_call *call, int index, same_row *row)
{
    MPFR_DECL_INIT(y, PRECISION);
    sum_row(y, call, index, row, mpfr_sqr, NULL);
    mpfr_div_si(y, y, 8, MPFR_RNDN);
    mpfr_add_si(y, y, 2, MPFR_RNDN);
    mpfr_pow_si(y, y, 3, MPFR_RNDN);
    mpfr_rootn_ui(y, y, 4, MPFR_RNDN);
    mpfr_d_div(y, number_at(&call->in[0], index), y, MPFR_RNDN);
    assert_rounds_to(call, 0, index, y);
}

START_TEST(dividing_by_a_norm_is_the_definition_rounded)
{
    check_each("rms_normalization epsilon=0.25", along_last, check_rms);
    check_each("rms_normalization epsilon=0.25 axis=-2", in_sample, check_rms);
    check_each("lp_normalization", along_last, check_lp);
    check_each("lp_normalization p=1 axis=1", along_channels, check_lp);
    check_each("lrn size=4 alpha=0.5 bias=2", one_before_to_two_after, check_lrn);
}
END_TEST

SUITE("normalization references", softmax_is_the_definition_rounded,
      standardizing_is_the_definition_rounded, dividing_by_a_norm_is_the_definition_rounded)
