#include "reference/moments.h"

static struct leeway leeway_of(const struct moments *row, double grain)
{
    const double n = row->length, sigma = sqrt(row->variance);
    const double size = fabs(row->first + row->rest) + sigma, summing = (n + 9) * REF_UNIT;
    const double mean = (n / 2 + 9) * REF_UNIT * size + (n + 4) * grain;
    const double least = pow(fmax(sigma - mean, 0), 2) * (1 - summing) - 3 * grain + row->epsilon;
    const double variance = pow(sigma + mean, 2) * (1 + summing) + 3 * grain;
    const double most = variance + row->epsilon;
    const bool overflows = fmax(pow(n * size, 2), most) > FLT_MAX;
    const bool known = !overflows && mean < row->deviation && least > pow(row->deviation / 16, 2);
    return (struct leeway){overflows,   known,     mean, variance - row->variance,
                           sqrt(least), sqrt(most)};
}

struct moments moments_of(const ref_call *call, const struct norm_row *row, double epsilon)
{
    const ref_tensor *x = &call->in[0];
    struct moments moments = {(double)row->length, epsilon, .first = ref_number(x, row->start)};
    for (int64_t i = 0; i < row->length; i++)
        moments.rest += ref_number(x, norm_index(row, i)) - moments.first;
    moments.rest /= moments.length;
    for (int64_t i = 0; i < row->length; i++) {
        const double distance = ref_number(x, norm_index(row, i)) - moments.first - moments.rest;
        moments.variance += distance * distance;
    }
    moments.variance /= moments.length;
    moments.deviation = sqrt(moments.variance + epsilon);
    moments.leeway = leeway_of(&moments, norm_grain(call));
    return moments;
}

/* How far a mean of terms may be off at strict, as a share of the mean of their magnitudes. */
static double summing(const ref_call *call, const struct moments *row)
{
    return (norm_additions(call, row->length) + 8) * REF_UNIT;
}

/* The same for the deviation. */
static double deviation_share(const ref_call *call, const struct moments *row)
{
    return 3 * summing(call, row) * row->variance / (row->variance + row->epsilon);
}

static double strict_mean_error(const ref_call *call, const struct moments *row)
{
    return 1.5 * summing(call, row) * sqrt(row->variance) + 4 * norm_grain(call);
}

struct norm_quotient moments_standardize(const ref_call *call, const struct moments *row, double x)
{
    const struct leeway *leeway = &row->leeway;
    const double y = (x - row->first - row->rest) / row->deviation, grain = norm_grain(call);
    struct norm_quotient quotient = {y, .size = fabs(x) + fabs(row->first + row->rest),
                                     .deviation = row->deviation};
    if (call->strict && row->variance > 0) {
        quotient.inward = quotient.outward = strict_mean_error(call, row) / row->deviation + grain +
                                             deviation_share(call, row) * fabs(y);
    } else if (!call->strict && leeway->known) {
        const double distance = fabs(y) * row->deviation, shortest = distance - leeway->mean;
        const double inward = fabs(y) - shortest / (shortest > 0 ? leeway->most : leeway->least);
        const double outward = (distance + leeway->mean) / leeway->least - fabs(y);
        quotient.inward = inward + grain;
        quotient.outward = fmax(outward, inward) + grain;
    } else if (!call->strict) {
        quotient.inward = quotient.outward = REF_UNJUDGED;
    }
    return quotient;
}

/* A plain sum makes the mean of a row with an infinity infinite. The errors of this and of the
 * variance allow for what a row loses if it is scaled down to the root of a huge epsilon. */
struct estimate moments_mean(const ref_call *call, const struct moments *row)
{
    if (isnan(row->variance))
        return (struct estimate){NAN, call->strict ? 0 : REF_UNJUDGED};
    const double mean = row->first + row->rest;
    if (!call->strict && row->leeway.overflows)
        return (struct estimate){mean, REF_UNJUDGED};
    const double lost = norm_grain(call) * sqrt(row->epsilon) * 0x1p-26;
    return (struct estimate){
        mean, (call->strict ? strict_mean_error(call, row) : row->leeway.mean) + lost};
}

struct estimate moments_variance(const ref_call *call, const struct moments *row)
{
    const double variance = row->variance, grain = norm_grain(call);
    if (!call->strict && row->leeway.overflows)
        return (struct estimate){variance, REF_UNJUDGED};
    const double summed =
        call->strict ? 6 * summing(call, row) * variance + 4 * grain : row->leeway.variance;
    return (struct estimate){variance, summed + grain * row->epsilon * 0x1p-56};
}

struct estimate moments_inverse_deviation(const ref_call *call, const struct moments *row)
{
    const struct leeway *leeway = &row->leeway;
    const double inverse = 1 / row->deviation;
    if (call->strict || isnan(inverse))
        return (struct estimate){inverse, deviation_share(call, row) * inverse};
    if (!leeway->known)
        return (struct estimate){inverse, REF_UNJUDGED};
    return (struct estimate){inverse,
                             fmax(1 / leeway->least - inverse, inverse - 1 / leeway->most)};
}
