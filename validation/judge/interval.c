#include "validation/judge/interval.h"

#include <float.h>
#include <stdlib.h>

double f32_ulp(double value)
{
    return fabs(value) < FLT_MIN ? FLT_TRUE_MIN
           : isfinite(value)     ? ref_power_of_two(ref_exponent(value) - (FLT_MANT_DIG - 1))
                                 : INFINITY;
}

double ulp_at(ref_type type, double real)
{
    if (!type->is_float)
        return 1;
    const double least = ref_decode(type, 1);
    const double step =
        ref_power_of_two(ref_exponent(real)) * ref_power_of_two(-ref_fraction_bits(type));
    return step > least ? step : least;
}

/* How far a result may lie on each side of the true value: 0 where it must be exact. */
struct reach {
    double below, above;
};

static inline struct reach allowed_error(const struct allowance *allowance, int64_t index)
{
    const ref_output *truth = allowance->truth;
    if (!truth->real || truth->gathered[index] == REF_EXACT || !isfinite(truth->real[index]))
        return (struct reach){0, 0};
    const struct tolerance *weights = &allowance->tolerance;
    const double inward =
        weights->ulp * f32_ulp(truth->real[index]) + weights->gathered * truth->gathered[index];
    const double outward =
        inward + (truth->outward ? weights->gathered * truth->outward[index] : 0);
    return truth->real[index] < 0 ? (struct reach){outward, inward}
                                  : (struct reach){inward, outward};
}

static inline bool same_result(const ref_output *truth, uint64_t got, uint64_t right)
{
    ref_type type = truth->tensor.type;
    if (got == right || !type->is_float || truth->match == REF_MATCH_BITS)
        return got == right;
    const double a = ref_decode(type, got), b = ref_decode(type, right);
    return (isnan(a) && isnan(b)) || (truth->match == REF_MATCH_ANY_ZERO && a == b);
}

/* The true values that are stored as one result. */
struct cell {
    double low, high;
};

/* Infinity counts as the next power of two, so that its cell starts where rounding overflows. */
static inline double magnitude_at(ref_type type, int64_t ordinal)
{
    const double value = ref_decode(type, ref_from_ordinal(type, ordinal));
    return isinf(value) ? ref_power_of_two(type->storage == TW_F16 ? 16 : FLT_MAX_EXP) : value;
}

double ulp_error(const ref_output *truth, int64_t index, uint64_t got)
{
    ref_type type = truth->tensor.type;
    const int64_t ordinal = ref_ordinal(type, got);
    const double value = copysign(magnitude_at(type, llabs(ordinal)), (double)ordinal);
    return fabs(value - truth->real[index]) / ulp_at(type, truth->real[index]);
}

static struct cell float_cell(ref_type type, uint64_t bits)
{
    const int64_t ordinal = ref_ordinal(type, bits), steps = ordinal < 0 ? -ordinal : ordinal;
    const double centre = magnitude_at(type, steps);
    const double inner = (centre + magnitude_at(type, steps - 1)) / 2;
    const double outer =
        isinf(ref_decode(type, bits)) ? INFINITY : (centre + magnitude_at(type, steps + 1)) / 2;
    return ordinal < 0 ? (struct cell){-outer, -inner} : (struct cell){inner, outer};
}

static double period_of(ref_type type)
{
    return (double)type->max - (double)type->min + 1;
}

static struct cell integer_cell(const ref_output *truth, uint64_t bits, double real)
{
    ref_type type = truth->tensor.type;
    const int64_t stored = ref_integer(type, bits);
    double low = (double)stored - (truth->rounding == REF_DOWN ? 0 : 0.5);
    if (truth->rounding != REF_NEAREST_WRAPPING)
        return (struct cell){stored == type->min ? -INFINITY : low,
                             stored == type->max ? INFINITY : low + 1};
    low += period_of(type) * rint((real - (double)stored) / period_of(type));
    return (struct cell){low, low + 1};
}

/* f16's subnormals are normal numbers in f32, so nothing excuses their loss. */
static bool may_be_flushed(const struct allowance *allowance, double least_magnitude)
{
    const ref_output *truth = allowance->truth;
    return allowance->flushes && truth->match != REF_MATCH_BITS && truth->tensor.type->is_float &&
           least_magnitude < FLT_MIN;
}

double share_used(const struct allowance *allowance, int64_t index, uint64_t got)
{
    const ref_output *truth = allowance->truth;
    ref_type type = truth->tensor.type;
    const uint64_t right = ref_load(type, truth->tensor.data, index);
    if (same_result(truth, got, right) ||
        (truth->flushed && same_result(truth, got, ref_load(type, truth->flushed, index))))
        return 0;
    if (is_unjudged(allowance, index))
        return type->is_float && got == poison_for(type, right) ? INFINITY : 0;

    const struct reach reach = allowed_error(allowance, index);
    const double allowed = fmin(reach.below, reach.above), value = ref_decode(type, got);
    const double real = allowed > 0 ? truth->real[index] : ref_decode(type, right);
    if (value == 0 && (real != 0 || allowed > 0) && may_be_flushed(allowance, fabs(real) - allowed))
        return 0;
    if (allowed == 0 || isnan(value))
        return INFINITY;
    const struct cell cell = !type->is_float ? integer_cell(truth, got, real)
                             : allowance->tolerance.of_stored && isfinite(value)
                                 ? (struct cell){value, value}
                                 : float_cell(type, got);
    return fmax(0, fmax((cell.low - real) / reach.above, (real - cell.high) / reach.below));
}

static uint64_t stored_as(const ref_output *truth, double real)
{
    ref_type type = truth->tensor.type;
    if (truth->rounding == REF_NEAREST_WRAPPING)
        return (uint64_t)(int64_t)rint(real) & ref_mask(type);
    return ref_encode(type, truth->rounding == REF_DOWN ? floor(real) : real);
}

struct interval allowed_interval(const struct allowance *allowance, int64_t index)
{
    const ref_output *truth = allowance->truth;
    const uint64_t right = ref_load(truth->tensor.type, truth->tensor.data, index);
    if (is_unjudged(allowance, index))
        return (struct interval){ref_encode(truth->tensor.type, -INFINITY),
                                 ref_encode(truth->tensor.type, INFINITY)};
    const struct reach reach = allowed_error(allowance, index);
    if (reach.below == 0)
        return (struct interval){right, right};
    uint64_t ends[] = {stored_as(truth, truth->real[index] - reach.below),
                       stored_as(truth, truth->real[index] + reach.above)};
    ref_type type = truth->tensor.type;
    for (int i = 0; allowance->tolerance.of_stored && type->is_float && i < 2; i++)
        if (share_used(allowance, index, ends[i]) > 1)
            ends[i] = ref_from_ordinal(type, ref_ordinal(type, ends[i]) + (i ? -1 : 1));
    return (struct interval){ends[0], ends[1]};
}
