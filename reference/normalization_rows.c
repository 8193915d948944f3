#include "reference/normalization.h"

int64_t norm_span(const ref_tensor *x, int64_t axis)
{
    int64_t span = 1;
    for (int64_t i = axis < 0 ? axis + x->rank : axis; i < x->rank; i++)
        span *= x->shape[i];
    return span;
}

void norm_each_along(ref_call *call, int64_t axis,
                     void (*visit)(ref_call *call, const struct norm_row *row))
{
    const ref_tensor *x = &call->in[0];
    const int64_t length = x->shape[axis < 0 ? axis + x->rank : axis];
    const int64_t span = norm_span(x, axis), count = ref_count(x);
    for (int64_t outer = 0; outer < count; outer += span)
        for (int64_t inner = 0; inner < span / length; inner++)
            visit(call, &(struct norm_row){outer + inner, length, 1, span / length});
}

double norm_real(const ref_tensor *x, int64_t index)
{
    const double stored = ref_number(x, index);
    return x->type->is_quantized ? (stored - x->quant.zero) * x->quant.scale : stored;
}

void norm_derive(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    ref_describe(call, 0, x->type->storage, x->rank, x->shape);
    ref_inherit_quant(call, 0, 0);
}

/* What it may cost to take the products in another order, or to fold the mean into the bias. */
static double reordering(const struct norm_quotient *quotient, double scale, double bias,
                         double grain)
{
    const double gain = 1 / quotient->deviation;
    if (16 * fabs(scale) * fmax(quotient->size, 1) * fmax(gain, 1) + fabs(bias) > FLT_MAX)
        return REF_UNJUDGED;
    return REF_UNIT * (3 * quotient->size * gain * fabs(scale) + fabs(bias)) +
           grain * (quotient->size + gain);
}

void norm_put_scaled(ref_call *call, int64_t index, struct norm_quotient quotient, double scale,
                     double bias)
{
    ref_output *out = &call->out[0];
    const double product = quotient.value * scale, y = product + bias;
    out->match = REF_MATCH_ANY_ZERO;
    ref_put(out, index, y);
    if (isnan(quotient.value) || isnan(scale) || isnan(bias) || quotient.outward == 0)
        return;
    const double grain = norm_grain(call), most = fabs(quotient.value) + quotient.outward;
    double steps = (call->strict ? 9 : 15) * REF_UNIT * most * fabs(scale) + grain * (most + 3);
    if (!call->strict)
        steps += reordering(&quotient, scale, bias, grain);
    /* A product that overflows by itself is finite where it is fused with the sum. */
    if (most > FLT_MAX || !(most * fabs(scale) + steps <= FLT_MAX)) {
        ref_allow_error(out, index, y, REF_UNJUDGED);
        return;
    }
    const bool alike = (signbit(product) != 0) == (y < 0);
    const double inward = (alike ? quotient.inward : quotient.outward) * fabs(scale);
    const double outward = (alike ? quotient.outward : quotient.inward) * fabs(scale);
    ref_allow_error(out, index, y, (inward + steps) / REF_UNIT);
    ref_allow_outward(out, index, (outward - inward) / REF_UNIT);
}
