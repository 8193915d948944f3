#include "reference/sum.h"

bool ref_sum_is_exact(const struct ref_sum *sum, double grain)
{
    return !sum->count ||
           (sum->quantum >= grain && fmax(sum->positive, sum->negative) * REF_UNIT <= sum->quantum);
}

void ref_sum_add(struct ref_sum *sum, double term)
{
    if (!isfinite(term))
        sum->not_finite += term;
    if (!isfinite(term) || term == 0)
        return;
    const double total = sum->total + term;
    sum->lost +=
        fabs(term) > fabs(sum->total) ? term - total + sum->total : sum->total - total + term;
    sum->total = total;
    *(term > 0 ? &sum->positive : &sum->negative) += fabs(term);
    if (!sum->count++)
        sum->quantum = ldexp(1, ilogb(term));
    while (ref_sum_is_exact(sum, 0) && term / sum->quantum != trunc(term / sum->quantum))
        sum->quantum /= 2;
}

double ref_sum_value(const struct ref_sum *sum)
{
    return sum->total + sum->lost + sum->not_finite;
}

double ref_additions(const ref_call *call, double count, int64_t length)
{
    const double any_order = fmax(count - 1, 0);
    return call->strict && count > 80 ? fmin(any_order, 80 + 7 * log2((double)length)) : any_order;
}

double ref_sum_error(const ref_call *call, const struct ref_sum *sum, int64_t length,
                     double roundings, double grain)
{
    roundings += ref_additions(call, sum->count, length);
    return roundings * REF_UNIT * (sum->positive + sum->negative) + 2 * sum->count * grain;
}

bool ref_sum_may_overflow(const struct ref_sum *sum, double error)
{
    const bool up = sum->positive > 0 && sum->positive + error > FLT_MAX;
    const bool down = sum->negative > 0 && sum->negative + error > FLT_MAX;
    return (up && sum->not_finite <= 0) || (down && sum->not_finite >= 0);
}
