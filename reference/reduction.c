/* The reductions that do arithmetic, and cum_sum. docs/families/reduction.md derives the bounds. */
#include "reference/lines.h"
#include "reference/sum.h"

static bool is_integer(const ref_tensor *x)
{
    return !x->type->is_float && !x->type->is_quantized;
}

static int64_t whole_at(const struct ref_line *line, int64_t at)
{
    return ref_whole(line->tensor, ref_line_index(line, at));
}

/* A kernel may fuse dequantizing with its next step, so that rounding counts among the errors. */
static double real_at(const struct ref_line *line, int64_t at)
{
    const ref_tensor *x = line->tensor;
    const int64_t index = ref_line_index(line, at);
    if (!x->type->is_quantized)
        return ref_number(x, index);
    const double real = (ref_number(x, index) - ref_zero_at(x, index)) * ref_scale_at(x, index);
    return isinf((float)real) ? (float)real : real;
}

static void put_wrapped(ref_call *call, int64_t index, uint64_t bits)
{
    ref_put_bits(&call->out[0], index, bits & ref_mask(call->out[0].tensor.type));
}

/* `error` is 0 for a result that must be met exactly. */
static void put_within(ref_call *call, int64_t index, double real, double error)
{
    call->out[0].match = REF_MATCH_ANY_ZERO;
    ref_put_real(&call->out[0], index, real, error > 0 ? error / REF_UNIT : REF_EXACT);
}

enum term { ITSELF, MAGNITUDE, SQUARE };

static uint64_t whole_sum(const struct ref_line *line, enum term term)
{
    uint64_t sum = 0;
    for (int64_t at = 0; at < line->length; at++) {
        const int64_t value = whole_at(line, at);
        const uint64_t x = (uint64_t)value;
        sum += term == SQUARE ? x * x : term == MAGNITUDE && value < 0 ? -x : x;
    }
    return sum;
}

static struct ref_sum real_sum(const struct ref_line *line, enum term term)
{
    struct ref_sum sum = {0};
    for (int64_t at = 0; at < line->length; at++) {
        const double x = real_at(line, at);
        ref_sum_add(&sum, term == SQUARE ? x * x : term == MAGNITUDE ? fabs(x) : x);
    }
    return sum;
}

/* How often a term is rounded before it is added. */
static double roundings_of(const struct ref_line *line, enum term term)
{
    const int dequantizing = line->tensor->type->is_quantized;
    return term == SQUARE ? 1 + 2 * dequantizing : dequantizing;
}

static double error_of_sum(const ref_call *call, const struct ref_line *line,
                           const struct ref_sum *sum, enum term term)
{
    return ref_sum_is_exact(sum, ref_grain(call))
               ? 0
               : ref_sum_error(call, sum, line->length, roundings_of(line, term), ref_grain(call));
}

/* Terms of one sign overflow only with their sum, and a float's interval then includes infinity. */
static void put_real_sum(ref_call *call, const struct ref_line *line, int64_t index,
                         const struct ref_sum *sum, enum term term)
{
    const double error = error_of_sum(call, line, sum, term);
    const bool one_way = !(sum->positive && sum->negative) && !sum->not_finite;
    const bool known =
        !ref_sum_may_overflow(sum, error) || (one_way && line->tensor->type->is_float);
    put_within(call, index, ref_sum_value(sum), known ? error : REF_UNJUDGED);
}

static void put_sum_of(ref_call *call, const struct ref_line *line, int64_t index, enum term term)
{
    if (is_integer(line->tensor)) {
        put_wrapped(call, index, whole_sum(line, term));
        return;
    }
    const struct ref_sum sum = real_sum(line, term);
    put_real_sum(call, line, index, &sum, term);
}

static void put_sum(ref_call *call, const struct ref_line *line, int64_t index)
{
    put_sum_of(call, line, index, ITSELF);
}

static void put_l1(ref_call *call, const struct ref_line *line, int64_t index)
{
    put_sum_of(call, line, index, MAGNITUDE);
}

static void put_sum_square(ref_call *call, const struct ref_line *line, int64_t index)
{
    put_sum_of(call, line, index, SQUARE);
}

/* At standard each term may be divided first, which is up to 7 roundings. */
static void put_mean(ref_call *call, const struct ref_line *line, int64_t index)
{
    if (is_integer(line->tensor)) {
        const int64_t sum = (int64_t)whole_sum(line, ITSELF);
        put_wrapped(call, index, line->length ? (uint64_t)(sum / line->length) : 0);
        return;
    }
    const struct ref_sum sum = real_sum(line, ITSELF);
    const double n = (double)line->length, mean = n ? ref_sum_value(&sum) / n : NAN;
    const double error = call->strict
                             ? error_of_sum(call, line, &sum, ITSELF)
                             : ref_sum_error(call, &sum, line->length,
                                             roundings_of(line, ITSELF) + 7, n * ref_grain(call));
    call->out[0].match = REF_MATCH_ANY_ZERO;
    ref_put_real(&call->out[0], index, mean,
                 ref_sum_may_overflow(&sum, error) ? REF_UNJUDGED : error / fmax(n, 1) / REF_UNIT);
}

static uint64_t whole_root(uint64_t square)
{
    uint64_t root = (uint64_t)fmin(sqrt((double)square) + 1, UINT32_MAX);
    while (root * root > square)
        root--;
    return root;
}

/* At strict the squares are scaled by powers of two, so only a flushed operand is lost. At standard
 * they may be plain, or those of quotients, which are 12 roundings more. */
static void put_l2(ref_call *call, const struct ref_line *line, int64_t index)
{
    if (is_integer(line->tensor)) {
        put_wrapped(call, index, whole_root(whole_sum(line, SQUARE)));
        return;
    }
    const struct ref_sum sum = real_sum(line, SQUARE);
    const double square = ref_sum_value(&sum), root = sqrt(square);
    const double flushed = call->flushes ? pow(FLT_MIN, 2) : 0;
    const double roundings = roundings_of(line, SQUARE) + (call->strict ? 0 : 12);
    const double error = call->strict && ref_sum_is_exact(&sum, flushed)
                             ? 0
                             : ref_sum_error(call, &sum, line->length, roundings,
                                             call->strict ? flushed : ref_grain(call));
    const double off = fmax(root - sqrt(fmax(square - error, 0)), sqrt(square + error) - root);
    const bool overflows = call->strict ? !line->tensor->type->is_float && root > FLT_MAX
                                        : ref_sum_may_overflow(&sum, error);
    call->out[0].match = REF_MATCH_ANY_ZERO;
    ref_put_real(&call->out[0], index, root,
                 !isfinite(root) ? REF_EXACT
                 : overflows     ? REF_UNJUDGED
                                 : off / REF_UNIT);
}

/* The product is significand * 2^exponent, as not even a double has the range. */
struct product {
    double significand, exponent;
    double rounded;      /* factors that are not powers of two */
    double above, below; /* the logarithms of the greatest and the least partial product */
    bool has_subnormal;
};

static struct product multiply(const struct ref_line *line)
{
    struct product product = {.significand = 1};
    for (int64_t at = 0; at < line->length; at++) {
        const double x = real_at(line, at);
        int exponent = 0;
        product.significand *= x;
        if (isnormal(product.significand))
            product.significand = frexp(product.significand, &exponent);
        product.exponent += exponent;
        if (!isnormal(x))
            continue;
        product.rounded += fabs(frexp(x, &exponent)) != 0.5;
        *(fabs(x) > 1 ? &product.above : &product.below) += log2(fabs(x));
        product.has_subnormal |= fabs(x) < FLT_MIN;
    }
    return product;
}

static void put_prod(ref_call *call, const struct ref_line *line, int64_t index)
{
    if (is_integer(line->tensor)) {
        uint64_t product = 1;
        for (int64_t at = 0; at < line->length; at++)
            product *= (uint64_t)whole_at(line, at);
        put_wrapped(call, index, product);
        return;
    }
    enum { FAR = 400 }; /* an exponent well outside f32 */
    const struct product product = multiply(line);
    const double real = ldexp(product.significand, (int)fmax(-FAR, fmin(product.exponent, FAR)));
    const double roundings =
        fmax(product.rounded - 1, 0) + product.rounded * roundings_of(line, ITSELF);
    const double share = expm1(roundings * REF_UNIT);
    const bool strays = product.above + share >= 128 || product.below - 2 * share <= -126;
    const bool known = call->strict ? !isinf((float)real) || line->tensor->type->is_float ||
                                          ref_scale_at(&call->out[0].tensor, index) < 0x1p112
                                    : !strays;
    const double error = isnormal(real) ? share * fabs(real) : 0;
    ref_put_real(&call->out[0], index, real,
                 !known && !isnan(real) ? REF_UNJUDGED
                 : error > 0            ? error / REF_UNIT
                                        : REF_EXACT);
    if (call->flushes && product.has_subnormal)
        ref_allow_flushed(&call->out[0], index, product.significand * 0);
}

static void put_log_sum_exp(ref_call *call, const struct ref_line *line, int64_t index)
{
    double top = -INFINITY;
    for (int64_t at = 0; at < line->length && !isnan(top); at++)
        if (!(real_at(line, at) <= top))
            top = real_at(line, at);
    if (!isfinite(top)) {
        put_within(call, index, top, 0);
        return;
    }
    double sum = 0, gaps = 0, count = 0;
    for (int64_t at = 0; at < line->length; at++) {
        const double gap = top - real_at(line, at);
        if (isinf(gap))
            continue;
        const double share = exp(-gap);
        sum += share;
        gaps += share * gap;
        count++;
    }
    /* The mean gap, weighted as the terms are, is what an error in their arguments costs. */
    const double gap = gaps / sum, operands = roundings_of(line, ITSELF) + (call->strict ? 0 : 3);
    const double roundings = 8 * ref_additions(call, count, line->length) + gap + 6 * log(sum) +
                             operands * (fabs(top) + gap + log(sum)) + (call->strict ? 0 : 6);
    put_within(call, index, top + log(sum), roundings * REF_UNIT + ref_grain(call));
}

#define REDUCTION(name)                       \
    static void reduce_##name(ref_call *call) \
    {                                         \
        ref_reduce(call, put_##name);         \
    }                                         \
    const ref_twin ref_reduce_##name = {ref_derive_reduce, reduce_##name}

REDUCTION(sum);
REDUCTION(mean);
REDUCTION(prod);
REDUCTION(l1);
REDUCTION(l2);
REDUCTION(sum_square);
REDUCTION(log_sum_exp);

static void derive_cum_sum(ref_call *call)
{
    ref_describe(call, 0, TW_DTYPE_UNSET, call->in[0].rank, call->in[0].shape);
    ref_inherit_quant(call, 0, 0);
}

static void put_running_sums(ref_call *call, const struct ref_line *line)
{
    const tw_cum_sum_attrs *attrs = &call->op.cum_sum;
    struct ref_sum real = {0};
    uint64_t whole = 0;
    for (int64_t i = 0; i < line->length; i++) {
        const int64_t at = attrs->reverse ? line->length - 1 - i : i;
        if (is_integer(line->tensor)) {
            const uint64_t before = whole;
            whole += (uint64_t)whole_at(line, at);
            put_wrapped(call, ref_line_index(line, at), attrs->exclusive ? before : whole);
        } else {
            const struct ref_sum before = real;
            ref_sum_add(&real, real_at(line, at));
            put_real_sum(call, line, ref_line_index(line, at), attrs->exclusive ? &before : &real,
                         ITSELF);
        }
    }
}

static void cum_sum(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    const struct ref_axes axes = ref_one_axis(x, call->op.cum_sum.axis);
    for (int64_t i = 0, count = ref_count(x) ? ref_line_count(x, axes) : 0; i < count; i++) {
        const struct ref_line line = ref_line_of(x, axes, i);
        put_running_sums(call, &line);
    }
}

const ref_twin ref_cum_sum = {derive_cum_sum, cum_sum};
