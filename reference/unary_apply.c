/* A function of one element, applied to a tensor. */
#include "reference/unary.h"

void ref_derive_like_input(ref_call *call)
{
    ref_describe_broadcast(call, 0, call->in[0].type->storage, 1);
    ref_inherit_quant(call, 0, 0);
}

double ref_no_error(const ref_call *call, struct ref_point at)
{
    (void)call, (void)at;
    return REF_EXACT;
}

static double value_at(const ref_call *call, const struct ref_function *function, double x)
{
    return function->plain ? function->plain(x) : function->with_attributes(x, &call->op);
}

/* Where the specification prescribes a result, sign and all, its limit in ULP does not apply: as
 * for sin(-0), exp(0), log(1) and tanh(inf). */
static bool is_prescribed(struct ref_point at)
{
    if (at.x == 0 || isinf(at.x))
        return at.y == 0 || fabs(at.y) == 1;
    return at.x == 1 && at.y == 0;
}

static double gathered_at(const ref_call *call, const struct ref_function *function,
                          struct ref_point at)
{
    /* The formula meets infinity times 0. Its limit is as good an answer. */
    if (!call->strict && function->with_attributes && isinf(at.x) && isnan(at.y))
        return REF_UNJUDGED;
    if (!isfinite(at.y) || (call->strict && !function->any_zero && is_prescribed(at)))
        return REF_EXACT;
    return function->gathered ? function->gathered(call, at) : 0;
}

/* The arithmetic is in f32, which may overflow or be flushed where the steps of y would not. */
static void put_quantized(ref_call *call, int64_t index, double y, double gathered)
{
    if (call->flushes && fabs(y) < FLT_MIN)
        gathered = fmax(gathered, 0) + fabs(y) / REF_UNIT;
    ref_put_real(&call->out[0], index, isinf((float)y) ? (float)y : y, gathered);
}

/* A subnormal x may count as a zero of either sign, in every step or only where it is compared. */
static void allow_flushing(ref_call *call, const struct ref_function *function, int64_t index,
                           struct ref_point at, double gathered)
{
    ref_output *out = &call->out[0];
    const double above = value_at(call, function, 0.0), below = value_at(call, function, -0.0);
    ref_allow_flushed(out, index, above);
    if (above != below && !isnan(above))
        ref_allow_error(out, index, at.y, REF_UNJUDGED);
    else if (function->selects && fabs(above) < FLT_MIN)
        ref_allow_error(out, index, at.y, fmax(gathered, 0) + (fabs(at.y) + FLT_MIN) / REF_UNIT);
}

void ref_apply(ref_call *call, const struct ref_function *function)
{
    const ref_tensor *x = &call->in[0];
    ref_output *out = &call->out[0];
    const int64_t count = ref_count(x);
    if (!x->type->is_float && !x->type->is_quantized) {
        for (int64_t i = 0; i < count; i++)
            ref_put_bits(out, i,
                         function->whole(ref_whole(x, i), &call->op, x->type) & ref_mask(x->type));
        return;
    }
    if (function->any_zero || call->flushes)
        out->match = REF_MATCH_ANY_ZERO;
    for (int64_t i = 0; i < count; i++) {
        struct ref_point at = {.x = ref_meaning(x, i)};
        at.y = value_at(call, function, at.x);
        const double gathered = gathered_at(call, function, at);
        if (x->type->is_quantized)
            put_quantized(call, i, at.y, gathered);
        else
            ref_put_real(out, i, at.y, gathered);
        if (call->flushes && ref_flush(at.x) != at.x && !isnan(at.x))
            allow_flushing(call, function, i, at, gathered);
    }
}
