/* Some operators, as a device might compute them: apart from the references, and for inputs of one
 * shape with one scale. */
#include "tests/judging/fake.h"

static void move(int64_t by)
{
    for (int64_t i = 0; i < fake_count(1); i++)
        *fake_result(1, i) = i % fake_width(0) < by ? 0 : fake_get_bits(0, i - by);
}

static void greater(void)
{
    const int truth = fake_desc(2)->dtype == TW_BOOL ? 1 : 255;
    for (int64_t i = 0; i < fake_count(2); i++)
        fake_put(2, i, fake_get(0, i) > fake_get(1, i) ? truth : 0);
}

static void quantize(void)
{
    const tw_quant *quant = &fake_desc(1)->quant;
    for (int64_t i = 0; i < fake_count(1); i++) {
        const float steps = rintf((float)fake_get(0, i) / quant->scale);
        fake_put(1, i, (isnan(steps) ? 0.0 : steps) + quant->zero);
    }
}

static void dequantize(void)
{
    const tw_quant *quant = &fake_desc(0)->quant;
    for (int64_t i = 0; i < fake_count(1); i++)
        fake_put(1, i, (float)(fake_get(0, i) - quant->zero) * quant->scale);
}

static void find_range(int64_t start, int64_t size, float range[2])
{
    range[0] = range[1] = NAN;
    for (int64_t i = start; i < start + size; i++) {
        range[0] = fminf(range[0], (float)fake_get(0, i));
        range[1] = fmaxf(range[1], (float)fake_get(0, i));
    }
    if (isnan(range[0]))
        range[0] = range[1] = 0;
}

static int64_t batch_size(void)
{
    const int64_t *end = fake_desc(0)->shape + fake_desc(0)->rank;
    return end[-3] * end[-2] * end[-1];
}

static void minmax(void)
{
    for (int64_t batch = 0; batch < fake_count(1) / 2; batch++) {
        float range[2];
        find_range(batch * batch_size(), batch_size(), range);
        fake_put(1, 2 * batch, range[0]);
        fake_put(1, 2 * batch + 1, range[1]);
    }
}

static float bin_of(float x, float min, float max)
{
    if (min == max)
        return truncf(x * 256);
    const float scale = isinf(max - min) ? 0.5F : 1;
    return truncf(fake_f32(x * scale - min * scale) / fake_f32(max * scale - min * scale) * 256);
}

static void quantize_minmax(void)
{
    const int64_t size = batch_size();
    for (int64_t start = 0; start < fake_count(0); start += size) {
        float range[2];
        find_range(start, size, range);
        for (int end = 0; fake_desc(1) && end < 2; end++)
            range[end] = (float)fake_get(1, start / size * 2 + end);
        for (int64_t i = start; i < start + size; i++)
            fake_put(2, i, bin_of((float)fake_get(0, i), range[0], range[1]));
    }
}

/* Welford's recurrence, in double. */
static void normalize(void)
{
    const int64_t width = fake_width(0);
    for (int64_t start = 0; start < fake_count(0); start += width) {
        double mean = 0, squares = 0;
        for (int64_t i = 0; i < width; i++) {
            const double x = fake_get(0, start + i), step = x - mean;
            mean += step / (double)(i + 1);
            squares += step * (x - mean);
        }
        const double root = sqrt(squares / (double)width + fake.job->op.mean_stddev_norm.epsilon);
        for (int64_t i = start; i < start + width; i++)
            fake_put(1, i, (fake_get(0, i) - mean) / root);
    }
}

static double phase_of(float gx, float gy, tw_angle angle)
{
    const float half_turns = atan2f(gy, gx) / (float)M_PI;
    if (angle == TW_ANGLE_SIGNED)
        return (double)(lrintf(half_turns * 128) & 255);
    /* The nudge keeps the diagonals from falling short. */
    return floor(half_turns * 180.0 + (gy < 0 ? 180 : 0) + 1e-4);
}

static void magnitude_phase(void)
{
    const tw_magnitude_phase_attrs *attrs = &fake.job->op.magnitude_phase;
    for (int64_t i = 0; i < fake_count(0); i++) {
        const double gx = fake_get(0, i), gy = fake_get(1, i);
        if (fake_desc(2))
            fake_put(2, i, attrs->norm == TW_NORM_L1 ? fabs(gx) + fabs(gy) : hypot(gx, gy));
        if (fake_desc(3))
            fake_put(3, i, phase_of((float)gx, (float)gy, attrs->angle));
    }
}

void fake_right_kernel(void)
{
    static void (*const kernels[])(void) = {[TW_GREATER] = greater,
                                            [TW_QUANTIZE] = quantize,
                                            [TW_DEQUANTIZE] = dequantize,
                                            [TW_QUANTIZE_MINMAX] = quantize_minmax,
                                            [TW_MINMAX] = minmax,
                                            [TW_MEAN_STDDEV_NORM] = normalize,
                                            [TW_MAGNITUDE_PHASE] = magnitude_phase};
    const tw_op *op = &fake.job->op;
    if (op->code == TW_COPY || op->code == TW_SHIFT)
        move(op->code == TW_SHIFT ? op->shift.by : 0);
    else
        kernels[op->code]();
}
