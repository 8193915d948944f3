#include "reference/writing.h"

struct row {
    double length;
    double first, mean;         /* measured from the first element, so that none of it is lost */
    double variance, deviation; /* the deviation includes epsilon */
};

static struct row measure(const ref_tensor *x, int64_t start, int64_t length, double epsilon)
{
    struct row row = {.length = (double)length, .first = ref_number(x, start)};
    for (int64_t i = start; i < start + length; i++)
        row.mean += ref_number(x, i) - row.first;
    row.mean /= row.length;
    for (int64_t i = start; i < start + length; i++) {
        const double distance = ref_number(x, i) - row.first - row.mean;
        row.variance += distance * distance;
    }
    row.variance /= row.length;
    row.deviation = sqrt(row.variance + epsilon);
    return row;
}

/* An element y may be off by (fixed + share * |y|) * REF_UNIT. docs/judging.md derives both. */
struct bound {
    double fixed, share;
};

static struct bound strict_bound(const struct row *row)
{
    const double roundings = fmin(row->length, 128) + 8;
    const double spread = sqrt(row->variance) / row->deviation;
    return (struct bound){roundings * 1.5 * spread, roundings * 3 * spread * spread};
}

static struct bound standard_bound(const struct row *row, double grain)
{
    const double mean = row->first + row->mean, size = sqrt(mean * mean + row->variance);
    const double square = row->deviation * row->deviation;
    const double of_mean = (row->length + 4) * (size + grain) / row->deviation;
    /* The squares, their mean and epsilon may each lose a grain. */
    const double of_variance = of_mean * sqrt(row->variance) / row->deviation +
                               of_mean * of_mean * REF_UNIT + 3 * grain / square;
    const double squares = row->length * (row->variance + pow(of_mean * REF_UNIT, 2) * square);
    if (fmax(row->length * size, fmax(squares, square)) > FLT_MAX || of_variance * REF_UNIT >= 0.5)
        return (struct bound){REF_UNJUDGED, 0};
    return (struct bound){of_mean, of_variance};
}

static struct bound bound_of(const ref_call *call, const struct row *row)
{
    if (isnan(row->deviation) || (call->strict && row->variance == 0))
        return (struct bound){REF_EXACT, 0};
    /* Below FLT_MIN an operation is off by a fixed amount, not by a share of its result. */
    const double grain = (call->flushes ? FLT_MIN : FLT_TRUE_MIN) / REF_UNIT;
    struct bound bound = call->strict ? strict_bound(row) : standard_bound(row, grain);
    bound.fixed += 4 * grain / row->deviation + grain;
    return bound;
}

static void derive(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    ref_describe(call, 0, x->type->storage, x->rank, x->shape);
}

static void normalize(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    ref_output *out = &call->out[0];
    const int64_t length = x->shape[x->rank - 1], count = ref_count(x);
    out->match = REF_MATCH_ANY_ZERO;
    for (int64_t start = 0; start < count; start += length) {
        const struct row row = measure(x, start, length, call->op.mean_stddev_norm.epsilon);
        const struct bound bound = bound_of(call, &row);
        for (int64_t i = start; i < start + length; i++) {
            const double y = (ref_number(x, i) - row.first - row.mean) / row.deviation;
            ref_put(out, i, y);
            if (bound.fixed != REF_EXACT)
                ref_allow_error(out, i, y, bound.fixed + bound.share * fabs(y));
        }
    }
}

const ref_twin ref_mean_stddev_norm = {derive, normalize};
