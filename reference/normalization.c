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

/* docs/judging.md derives both bounds. Below FLT_MIN an operation is off by a fixed amount, the
 * grain, and not by a share of its result. */

static void allow_strict(ref_output *out, int64_t index, double y, const struct row *row,
                         double grain)
{
    const double roundings = fmin(row->length, 128) + 8;
    const double spread = sqrt(row->variance) / row->deviation;
    const double fixed = roundings * 1.5 * spread + (4 / row->deviation + 1) * grain / REF_UNIT;
    if (row->variance > 0)
        ref_allow_error(out, index, y, fixed + roundings * 3 * spread * spread * fabs(y));
}

/* What a stable algorithm may make of a row. */
struct leeway {
    bool known;
    double mean;        /* how far off that may be */
    double least, most; /* of the deviation */
};

static struct leeway leeway_of(const struct row *row, double epsilon, double grain)
{
    const double n = row->length, sigma = sqrt(row->variance);
    const double size = fabs(row->first + row->mean) + sigma, summing = (n + 9) * REF_UNIT;
    const double mean = (n / 2 + 9) * REF_UNIT * size + (n + 4) * grain;
    const double least = pow(fmax(sigma - mean, 0), 2) * (1 - summing) + epsilon - 3 * grain;
    const double most = pow(sigma + mean, 2) * (1 + summing) + epsilon + 3 * grain;
    const bool overflows = fmax(pow(n * size, 2), most) > FLT_MAX;
    const bool known = !overflows && mean < row->deviation && least > pow(row->deviation / 16, 2);
    return (struct leeway){known, mean, sqrt(least), sqrt(most)};
}

static void allow_standard(ref_output *out, int64_t index, double y, const struct row *row,
                           const struct leeway *leeway, double grain)
{
    if (!leeway->known) {
        ref_allow_error(out, index, y, REF_UNJUDGED);
        return;
    }
    const double distance = fabs(y) * row->deviation, shortest = distance - leeway->mean;
    const double inward = fabs(y) - shortest / (shortest > 0 ? leeway->most : leeway->least);
    const double outward = (distance + leeway->mean) / leeway->least - fabs(y);
    ref_allow_error(out, index, y, (inward + grain) / REF_UNIT);
    ref_allow_outward(out, index, fmax(outward - inward, 0) / REF_UNIT);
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
    const double epsilon = call->op.mean_stddev_norm.epsilon;
    const double grain = call->flushes ? FLT_MIN : FLT_TRUE_MIN;
    out->match = REF_MATCH_ANY_ZERO;
    for (int64_t start = 0; start < count; start += length) {
        const struct row row = measure(x, start, length, epsilon);
        const struct leeway leeway = leeway_of(&row, epsilon, grain);
        for (int64_t i = start; i < start + length; i++) {
            const double y = (ref_number(x, i) - row.first - row.mean) / row.deviation;
            ref_put(out, i, y);
            if (isnan(y))
                continue;
            if (call->strict)
                allow_strict(out, i, y, &row, grain);
            else
                allow_standard(out, i, y, &row, &leeway, grain);
        }
    }
}

const ref_twin ref_mean_stddev_norm = {derive, normalize};
