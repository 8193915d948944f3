/* The normalizations' bounds against f32 algorithms along the last axis, both stable and not. */
#include <float.h>

#include "tests/judging/fake.h"

static enum bug {
    NO_BUG,
    NO_MAX,
    DROPPED_TERM,
    HALF_SUM,
    LOG_OF_QUOTIENT,
    MEAN_OF_SQUARES,
    SAMPLE_VARIANCE,
    EPSILON_OUTSIDE,
    SWAPPED_MOMENTUM,
    LOPSIDED
} bug;

static void (*do_row)(int64_t start, int64_t width);

#define F(value) fake_f32(value)
#define X(index) ((float)fake_get(0, index))
#define Y (fake.job->input_count)

static void each_row(void)
{
    for (int64_t start = 0; start < fake_count(0); start += fake_width(0))
        do_row(start, fake_width(0));
}

static void use(void (*algorithm)(int64_t, int64_t), enum bug planted)
{
    do_row = algorithm;
    bug = planted;
    fake.kernel = each_row;
}

static float add(float sum, float term)
{
    ref_type f16 = tw_dtype_describe(TW_F16);
    return bug == HALF_SUM ? (float)ref_decode(f16, ref_encode(f16, sum + term)) : F(sum + term);
}

static void put_softmax(int64_t start, int64_t width, float top, float sum)
{
    for (int64_t i = start; i < start + width; i++) {
        const float y = F(F(expf(X(i) - top)) / sum);
        fake_put(Y, i,
                 fake.job->op.code == TW_SOFTMAX ? y
                 : bug == LOG_OF_QUOTIENT        ? logf(y)
                                                 : X(i) - top - logf(sum));
    }
}

static void three_passes(int64_t start, int64_t width)
{
    float top = bug == NO_MAX ? 0 : -INFINITY, sum = 0;
    for (int64_t i = start; bug != NO_MAX && i < start + width; i++)
        top = fmaxf(top, X(i));
    for (int64_t i = start + width - 1; i >= start + (bug == DROPPED_TERM); i--)
        sum = add(sum, F(expf(X(i) - top)));
    put_softmax(start, width, top, sum);
}

static void online(int64_t start, int64_t width)
{
    float top = -FLT_MAX, sum = 0;
    for (int64_t i = start; i < start + width; i++) {
        const float next = fmaxf(top, X(i));
        sum = F(F(sum * F(expf(top - next))) + F(expf(X(i) - next)));
        top = next;
    }
    put_softmax(start, width, top, sum);
}

static void put_statistics(int64_t row, float mean, float variance, float gain)
{
    const bool running = fake.job->op.code == TW_BATCH_NORMALIZATION;
    const float momentum = fake.job->op.batch_normalization.momentum;
    const float current[] = {mean, running ? variance : gain};
    for (int i = 0; i < 2 && fake_desc(Y + 1 + i); i++) {
        const float old = running ? (float)fake_get(3 + i, row) : 0;
        const float weight = bug == SWAPPED_MOMENTUM ? momentum : 1 - momentum;
        fake_put(Y + 1 + i, row, running ? old + F(weight * F(current[i] - old)) : current[i]);
    }
}

/* Welford's recurrence, with the mean folded into the bias. A row is a layer's, or the channel of a
 * batch of one. Every epsilon here is the default. */
static void welford(int64_t start, int64_t width)
{
    const float n = (float)width;
    float mean = 0, spread = 0, squares = 0;
    for (int64_t i = 0; i < width - (bug == DROPPED_TERM); i++) {
        const float x = X(start + i), step = F(x - mean);
        mean = F(mean + F(step / (float)(i + 1)));
        spread = add(spread, F(step * F(x - mean)));
        squares += x * x;
    }
    const float variance = bug == MEAN_OF_SQUARES ? fmaxf(squares / n - mean * mean, 0)
                                                  : F(spread / (n - (bug == SAMPLE_VARIANCE)));
    const float gain =
        1 / (bug == EPSILON_OUTSIDE ? sqrtf(variance) + 1e-5F : sqrtf(variance + 1e-5F));
    for (int64_t i = 0; i < width; i++) {
        const int64_t at = fake.job->op.code == TW_LAYER_NORMALIZATION ? i : start / width;
        const float slope = F(gain * (float)fake_get(1, at)), bias = (float)fake_get(2, at);
        fake_put(Y, start + i, F(X(start + i) * slope) + F(bias - F(mean * slope)));
    }
    put_statistics(start / width, mean, variance, gain);
}

static void plain_norm(int64_t start, int64_t width)
{
    const bool rms = fake.job->op.code == TW_RMS_NORMALIZATION;
    const bool squares = rms || fake.job->op.lp_normalization.p == 2;
    float sum = 0;
    for (int64_t i = start; i < start + width - (bug == DROPPED_TERM); i++)
        sum = add(sum, squares ? F(X(i) * X(i)) : fabsf(X(i)));
    const float power = rms ? F(sum / (float)width) + 1e-5F : sum;
    const float gain = power == 0 ? 0 : F(1 / (squares ? sqrtf(power) : power));
    for (int64_t i = start; i < start + width; i++)
        fake_put(Y, i, F(X(i) * gain) * (rms ? (float)fake_get(1, i - start) : 1));
}

/* The channels of an N x C tensor, with size=4 and the power by way of a logarithm. */
static void response(int64_t start, int64_t width)
{
    const tw_lrn_attrs *attrs = &fake.job->op.lrn;
    for (int64_t own = 0; own < width; own++) {
        const int64_t first = own - (bug == LOPSIDED ? 2 : 1);
        float sum = 0;
        for (int64_t c = first < 0 ? 0 : first; c < first + 4 && c < width; c++)
            sum = add(sum, F(X(start + c) * X(start + c)));
        const float base = attrs->bias + F(attrs->alpha / 4 * sum);
        fake_put(Y, start + own, X(start + own) * F(expf(-attrs->beta * logf(base))));
    }
}

#define LAYER "layer_normalization mean=auto inv_std_dev=auto"
#define TRAINING "batch_normalization training_mode=1 running_mean=auto running_var=auto"
#define LRN "lrn size=4 alpha=0.5"

/* `lead` is the shape but for its last axis. */
static void passes_standard(const char *line, const char *lead)
{
    static const int widths[] = {1, 3, 16, 61, 700};
    fake.standard = true;
    for (int seed = 0; seed < 2 * COUNT(widths); seed++)
        for (int fill = 0; fill_names[fill]; fill++) {
            fake.lacks_subnormals = fake.flushes = seed % 2;
            PASSES("%s shape=%sx%d %sfill=%s seed=%d", line, lead, widths[seed / 2],
                   (seed + fill) % 3 ? "x." : "", fill_names[fill], seed);
        }
}

START_TEST(stable_softmaxes_pass_the_standard_judge)
{
    use(three_passes, NO_BUG);
    passes_standard("softmax", "4");
    passes_standard("log_softmax dtype=f16", "4");
    use(online, NO_BUG);
    passes_standard("softmax dtype=bf16", "4");
    passes_standard("softmax", "4");
    passes_standard("log_softmax", "4");
}
END_TEST

START_TEST(stable_norms_pass_the_standard_judge)
{
    use(welford, NO_BUG);
    passes_standard(LAYER, "4");
    passes_standard(TRAINING, "1x4");
    use(plain_norm, NO_BUG);
    passes_standard("rms_normalization", "4");
    passes_standard("lp_normalization", "4");
    passes_standard("lp_normalization p=1", "4");
    use(response, NO_BUG);
    passes_standard(LRN, "4");
}
END_TEST

/* Scaled down to the root of a huge epsilon, a tiny row is all zeros. */
static void vanishing(int64_t start, int64_t width)
{
    for (int64_t i = start; i < start + width; i++)
        fake_put(Y, i, 1);
    put_statistics(start / width, 0, 0, 0x1p-63F);
}

START_TEST(both_judges_let_a_huge_epsilon_hide_a_tiny_row)
{
    use(vanishing, NO_BUG);
    for (int standard = 0; standard < 2; standard++) {
        fake.standard = standard;
        PASSES(LAYER " epsilon=0x1p126 x.values=1e-40,3e-40 bias.values=1,1");
        FAILS("wrong", LAYER " epsilon=0x1p126 x.values=1e-30,3e-30 bias.values=1,1");
        PASSES(TRAINING " epsilon=0x1p126 momentum=0 shape=1x1x2 x.values=-1e-14,1e-14"
                        " bias.values=1");
    }
}
END_TEST

/* With no bug the same case must pass, judged in full, or the bug may not be why it fails. */
static void is_caught(void (*algorithm)(int64_t, int64_t), enum bug planted, const char *line)
{
    for (int seed = 0; seed < 4; seed++) {
        use(algorithm, NO_BUG);
        fake.standard = true;
        const struct outcome *outcome = PASSES("%s seed=%d", line, seed);
        assert_of_case(!outcome->unjudged && !outcome->weak);
        use(algorithm, planted);
        FAILS("wrong", "%s seed=%d", line, seed);
        fake.standard = false;
        FAILS("wrong", "%s seed=%d", line, seed);
    }
}

START_TEST(classic_softmax_bugs_fail_both_judges)
{
    is_caught(three_passes, NO_MAX, "softmax x.values=89,90");
    is_caught(three_passes, NO_MAX, "softmax shape=4x61 fill=offset");
    is_caught(three_passes, NO_MAX, "log_softmax shape=4x61 fill=offset");
    is_caught(three_passes, HALF_SUM, "softmax shape=4x300");
    is_caught(three_passes, HALF_SUM, "softmax dtype=f16 shape=4x1000");
    is_caught(three_passes, LOG_OF_QUOTIENT, "log_softmax x.values=0,-200");
}
END_TEST

START_TEST(classic_norm_bugs_fail_both_judges)
{
    is_caught(welford, MEAN_OF_SQUARES, "layer_normalization shape=8x61 x.fill=offset");
    is_caught(welford, MEAN_OF_SQUARES, "instance_normalization shape=1x8x300 x.fill=offset");
    is_caught(welford, SAMPLE_VARIANCE, "layer_normalization shape=4x1000");
    is_caught(welford, HALF_SUM, "layer_normalization shape=4x300");
    is_caught(welford, EPSILON_OUTSIDE, "layer_normalization x.values=3e-3,-3e-3,6e-3,0");
    is_caught(welford, SWAPPED_MOMENTUM, TRAINING " shape=1x4x61");
    is_caught(plain_norm, HALF_SUM, "rms_normalization shape=4x300");
    is_caught(response, LOPSIDED, LRN " shape=4x9");
    is_caught(response, HALF_SUM, LRN " shape=4x9");
}
END_TEST

START_TEST(the_sparse_fill_shows_a_term_dropped_from_a_long_row)
{
    is_caught(three_passes, DROPPED_TERM, "softmax shape=50000 fill=sparse");
    is_caught(three_passes, DROPPED_TERM, "log_softmax dtype=f16 shape=50000 fill=sparse");
    is_caught(plain_norm, DROPPED_TERM, "lp_normalization shape=50000 fill=sparse");
    is_caught(welford, DROPPED_TERM, "layer_normalization shape=4099 x.fill=sparse");
}
END_TEST

SUITE("normalization bounds", stable_softmaxes_pass_the_standard_judge,
      stable_norms_pass_the_standard_judge, both_judges_let_a_huge_epsilon_hide_a_tiny_row,
      classic_softmax_bugs_fail_both_judges, classic_norm_bugs_fail_both_judges,
      the_sparse_fill_shows_a_term_dropped_from_a_long_row)
