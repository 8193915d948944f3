/* The normalizations by a mean and a variance. */
#include "reference/moments.h"

enum { X, SCALE, BIAS, INPUT_MEAN, INPUT_VAR };
enum { Y, MEAN, SPREAD };

static void mean_stddev_norm(ref_call *call)
{
    const ref_tensor *x = &call->in[X];
    ref_output *out = &call->out[Y];
    const int64_t length = norm_span(x, -1), count = ref_count(x);
    out->match = REF_MATCH_ANY_ZERO;
    for (int64_t start = 0; start < count; start += length) {
        const struct norm_row row = norm_dense_row(start, length);
        const struct moments moments = moments_of(call, &row, call->op.mean_stddev_norm.epsilon);
        for (int64_t i = start; i < start + length; i++) {
            const struct norm_quotient y = moments_standardize(call, &moments, ref_number(x, i));
            ref_put(out, i, y.value);
            if (isnan(y.value) || y.inward == 0)
                continue;
            ref_allow_error(out, i, y.value, y.inward / REF_UNIT);
            if (y.outward > y.inward)
                ref_allow_outward(out, i, (y.outward - y.inward) / REF_UNIT);
        }
    }
}

const ref_twin ref_mean_stddev_norm = {norm_derive, mean_stddev_norm};

static void put_statistic(ref_output *out, int64_t index, struct estimate statistic)
{
    if (!out->tensor.type)
        return;
    out->match = REF_MATCH_ANY_ZERO;
    ref_put_real(out, index, statistic.value,
                 isnan(statistic.error) ? REF_EXACT : statistic.error / REF_UNIT);
}

static void derive_layer(ref_call *call)
{
    const tw_layer_normalization_attrs *attrs = &call->op.layer_normalization;
    const ref_tensor *x = &call->in[X];
    int64_t shape[TW_MAX_RANK];
    for (int axis = 0; axis < x->rank; axis++)
        shape[axis] = axis < (attrs->axis + x->rank) % x->rank ? x->shape[axis] : 1;
    norm_derive(call);
    for (int output = MEAN; output <= SPREAD; output++)
        ref_describe(call, output, attrs->stash_type == 1 ? TW_F32 : TW_BF16, x->rank, shape);
}

static double broadcast_at(const ref_call *call, int input, int64_t index)
{
    const ref_tensor *in = &call->in[input];
    return in->type ? ref_number(in, ref_source_index(in, &call->in[X], index)) : 0;
}

static void layer_normalization(ref_call *call)
{
    const tw_layer_normalization_attrs *attrs = &call->op.layer_normalization;
    const ref_tensor *x = &call->in[X];
    const int64_t length = norm_span(x, attrs->axis), count = ref_count(x);
    for (int64_t start = 0; start < count; start += length) {
        const struct norm_row row = norm_dense_row(start, length);
        const struct moments moments = moments_of(call, &row, attrs->epsilon);
        for (int64_t i = start; i < start + length; i++)
            norm_put_scaled(call, i, moments_standardize(call, &moments, ref_number(x, i)),
                            broadcast_at(call, SCALE, i), broadcast_at(call, BIAS, i));
        put_statistic(&call->out[MEAN], start / length, moments_mean(call, &moments));
        put_statistic(&call->out[SPREAD], start / length,
                      moments_inverse_deviation(call, &moments));
    }
}

const ref_twin ref_layer_normalization = {derive_layer, layer_normalization};

static int64_t channel_at(const ref_call *call, int64_t index)
{
    return index / norm_span(&call->in[X], 2) % call->in[SCALE].shape[0];
}

static void put_in_channel(ref_call *call, int64_t index, struct norm_quotient quotient)
{
    const int64_t channel = channel_at(call, index);
    norm_put_scaled(call, index, quotient, ref_number(&call->in[SCALE], channel),
                    ref_number(&call->in[BIAS], channel));
}

static struct moments normalize_channels(ref_call *call, struct norm_row row, double epsilon)
{
    const struct moments moments = moments_of(call, &row, epsilon);
    for (int64_t column = 0; column < row.length; column++) {
        const int64_t i = norm_index(&row, column);
        put_in_channel(call, i, moments_standardize(call, &moments, ref_number(&call->in[X], i)));
    }
    return moments;
}

static void normalize_stretches(ref_call *call, int64_t length, double epsilon)
{
    for (int64_t start = 0, count = ref_count(&call->in[X]); start < count; start += length)
        normalize_channels(call, norm_dense_row(start, length), epsilon);
}

static void instance_normalization(ref_call *call)
{
    normalize_stretches(call, norm_span(&call->in[X], 2), call->op.instance_normalization.epsilon);
}

const ref_twin ref_instance_normalization = {norm_derive, instance_normalization};

static void group_normalization(ref_call *call)
{
    const tw_group_normalization_attrs *attrs = &call->op.group_normalization;
    normalize_stretches(call, norm_span(&call->in[X], 1) / attrs->num_groups, attrs->epsilon);
}

const ref_twin ref_group_normalization = {norm_derive, group_normalization};

/* At standard it may be computed as old + (1 - momentum) * (current - old). */
static struct estimate running(const ref_call *call, double old, struct estimate current)
{
    const double momentum = call->op.batch_normalization.momentum, weight = 1 - momentum;
    const double value = old * momentum + current.value * weight;
    if (current.error == REF_UNJUDGED || (!call->strict && isinf(old)))
        return (struct estimate){value, REF_UNJUDGED};
    double sizes = 14 * (fabs(old) * momentum + fabs(current.value) * weight);
    if (!call->strict)
        sizes += 4 * (fabs(old) + fabs(current.value));
    const double lost = norm_grain(call) * (3 + (momentum < FLT_MIN ? fabs(old) : 0));
    return (struct estimate){value, current.error + sizes * REF_UNIT + lost};
}

static void train(ref_call *call)
{
    const ref_tensor *x = &call->in[X];
    const int64_t channels = call->in[SCALE].shape[0], run = norm_span(x, 2), count = ref_count(x);
    for (int64_t c = 0; count && c < channels; c++) {
        const struct norm_row row = {c * run, count / channels, run, channels * run};
        const struct moments moments =
            normalize_channels(call, row, call->op.batch_normalization.epsilon);
        const double mean = ref_number(&call->in[INPUT_MEAN], c);
        const double variance = ref_number(&call->in[INPUT_VAR], c);
        put_statistic(&call->out[MEAN], c, running(call, mean, moments_mean(call, &moments)));
        put_statistic(&call->out[SPREAD], c,
                      running(call, variance, moments_variance(call, &moments)));
    }
}

/* There are no sums, but a step may underflow or overflow. */
static struct norm_quotient standardize_by(const ref_call *call, double x, double mean,
                                           double variance)
{
    const double total = variance + call->op.batch_normalization.epsilon, grain = norm_grain(call);
    const double deviation = sqrt(total), y = (x - mean) / deviation;
    const double lost = call->flushes ? 3 * grain / fabs(total) : 0;
    double error = lost * fabs(y) + 3 * grain / deviation + grain;
    if (lost > 0.5 || total > FLT_MAX || fabs(x - mean) > FLT_MAX)
        error = isinf(x) && total <= FLT_MAX && call->strict && !call->flushes ? 0 : REF_UNJUDGED;
    return (struct norm_quotient){y, error, error, fabs(x) + fabs(mean), deviation};
}

static void infer(ref_call *call)
{
    const ref_tensor *x = &call->in[X];
    for (int64_t i = 0, count = ref_count(x); i < count; i++) {
        const int64_t c = channel_at(call, i);
        put_in_channel(call, i,
                       standardize_by(call, ref_number(x, i), ref_number(&call->in[INPUT_MEAN], c),
                                      ref_number(&call->in[INPUT_VAR], c)));
    }
}

static void derive_batch(ref_call *call)
{
    norm_derive(call);
    for (int i = 0; i < 2; i++) {
        const ref_tensor *old = &call->in[INPUT_MEAN + i];
        ref_describe(call, MEAN + i, old->type->storage, 1, old->shape);
    }
}

static void batch_normalization(ref_call *call)
{
    (call->op.batch_normalization.training_mode ? train : infer)(call);
}

const ref_twin ref_batch_normalization = {derive_batch, batch_normalization};
