/* The normalizations by a sum of powers: lp_normalization, rms_normalization and lrn. */
#include "reference/normalization.h"

/* (weight * sum(|x|^p) + epsilon)^(1/p) */
struct formula {
    int p;
    double weight, epsilon;
};

struct norm {
    double value;
    double share; /* of it, that it may be off by */
    double lost;  /* of an element, on a device that flushes */
};

static struct norm norm_of(const ref_call *call, const struct norm_row *row, struct formula formula)
{
    const ref_tensor *x = &call->in[0];
    double sum = 0, terms = 0;
    bool whole = true;
    for (int64_t i = 0; i < row->length; i++) {
        const double size = fabs(norm_real(x, norm_index(row, i)));
        sum += formula.p == 2 ? size * size : size;
        terms += size != 0;
        whole &= size == rint(size);
    }
    const double power = formula.weight * sum + formula.epsilon, grain = norm_grain(call);
    const double additions = whole && sum <= 0x1p24 && x->type->is_float ? 0 : terms;
    struct norm norm = {formula.p == 2 ? sqrt(power) : power,
                        (norm_additions(call, additions) + 8) * REF_UNIT / formula.p,
                        call->flushes && x->type->is_float ? grain : 0};
    if (power == 0)
        return norm;
    norm.share += terms * norm.lost / norm.value;
    if (!call->strict)
        norm.share += sum > FLT_MAX / 2 || power > FLT_MAX / 2 || power < FLT_MIN
                          ? INFINITY
                          : (terms + 3) * grain / power + 3 * grain * norm.value;
    return norm;
}

static struct norm_quotient divide(const ref_call *call, double x, const struct norm *norm)
{
    if (norm->value == 0)
        return (struct norm_quotient){0};
    const double y = x / norm->value;
    const double error = norm->share < 0.5 ? fabs(y) * norm->share / (1 - norm->share) +
                                                 2 * norm->lost / norm->value + norm_grain(call)
                                           : REF_UNJUDGED;
    return (struct norm_quotient){y, error, error, fabs(x), norm->value};
}

static void lp_normalization_of(ref_call *call, const struct norm_row *row)
{
    const struct norm norm =
        norm_of(call, row, (struct formula){(int)call->op.lp_normalization.p, 1, 0});
    for (int64_t column = 0; column < row->length; column++) {
        const int64_t i = norm_index(row, column);
        const struct norm_quotient y = divide(call, norm_real(&call->in[0], i), &norm);
        ref_put_real(&call->out[0], i, y.value,
                     isnan(y.value) || y.inward == 0 ? REF_EXACT : y.inward / REF_UNIT);
    }
}

static void lp_normalization(ref_call *call)
{
    call->out[0].match = REF_MATCH_ANY_ZERO;
    norm_each_along(call, call->op.lp_normalization.axis, lp_normalization_of);
}

const ref_twin ref_lp_normalization = {norm_derive, lp_normalization};

static void rms_normalization(ref_call *call)
{
    const tw_rms_normalization_attrs *attrs = &call->op.rms_normalization;
    const ref_tensor *x = &call->in[0], *scale = &call->in[1];
    const int64_t length = norm_span(x, attrs->axis), count = ref_count(x);
    for (int64_t start = 0; start < count; start += length) {
        const struct norm_row row = norm_dense_row(start, length);
        const struct norm rms =
            norm_of(call, &row, (struct formula){2, 1 / (double)length, attrs->epsilon});
        for (int64_t i = start; i < start + length; i++)
            norm_put_scaled(call, i, divide(call, ref_number(x, i), &rms),
                            ref_number(scale, ref_source_index(scale, x, i)), 0);
    }
}

const ref_twin ref_rms_normalization = {norm_derive, rms_normalization};

/* The power may be taken by pow, or as exp(beta * log(base)). */
static double response_error(const ref_call *call, double y, double terms, double squares)
{
    const tw_lrn_attrs *attrs = &call->op.lrn;
    const double weight = attrs->alpha / (double)attrs->size, grain = norm_grain(call);
    const double base = attrs->bias + weight * squares, exponent = attrs->beta * fabs(log(base));
    const double underflow = (terms * weight + attrs->alpha + squares + 3) * grain / base;
    const double share = attrs->beta * ((terms + 9) * REF_UNIT + underflow) +
                         (call->strict ? 0 : 8 * exponent * REF_UNIT);
    const double largest = fmax(squares * fmax(attrs->alpha, 1), base);
    if (!(share < 0.25 && underflow < 0.25) || largest > FLT_MAX / 2 || exponent > 125 * M_LN2)
        return REF_UNJUDGED;
    return 1.5 * share * fabs(y) + (call->flushes ? grain / pow(base, attrs->beta) : 0);
}

static void lrn(ref_call *call)
{
    const tw_lrn_attrs *attrs = &call->op.lrn;
    const ref_tensor *x = &call->in[0];
    const int64_t channels = x->shape[1], plane = norm_span(x, 2), count = ref_count(x);
    const int64_t before = (attrs->size - 1) / 2, after = attrs->size - 1 - before;
    call->out[0].match = REF_MATCH_ANY_ZERO;
    for (int64_t i = 0; i < count; i++) {
        const int64_t own = i / plane % channels;
        double squares = 0, terms = 0;
        for (int64_t c = own < before ? 0 : own - before; c < channels && c - own <= after; c++) {
            const double neighbour = ref_number(x, i + (c - own) * plane);
            squares += neighbour * neighbour;
            terms += neighbour != 0;
        }
        const double base = attrs->bias + attrs->alpha / (double)attrs->size * squares;
        const double y = ref_number(x, i) / pow(base, attrs->beta);
        ref_put_real(&call->out[0], i, y,
                     isnan(y) ? REF_EXACT : response_error(call, y, terms, squares) / REF_UNIT);
    }
}

const ref_twin ref_lrn = {norm_derive, lrn};
