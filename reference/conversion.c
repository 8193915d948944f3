/* A double holds over twice the bits of an f32, so one operation on f32 values in double, cast to
 * float, is that f32 operation correctly rounded. */
#include "reference/minmax.h"

/* A division that need not be correctly rounded is still exact by a power of two. Past 2^126 the
 * divisor's reciprocal is subnormal, and its ULP is a greater share of it. */
static double division_error(double quotient, double divisor)
{
    int exponent = 0;
    if (fabs(frexp(divisor, &exponent)) == 0.5 || !isfinite(quotient) || !isfinite(divisor))
        return REF_EXACT;
    return fabs(quotient) * fmax(1, fabs(divisor) * FLT_MIN);
}

static bool reciprocal_may_flush(const ref_call *call, double divisor)
{
    return call->flushes && !call->strict && ref_flush(1 / divisor) == 0;
}

static void derive_quantize(ref_call *call)
{
    ref_describe_broadcast(call, 0, TW_QU8, 1);
}

static double quantized(double x, double scale, int32_t zero)
{
    return isnan(x) ? zero : rint((double)(float)(x / scale)) + zero;
}

static void quantize(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    ref_output *y = &call->out[0];
    for (int64_t i = 0, count = ref_count(x); i < count; i++) {
        const double value = ref_number(x, i), scale = ref_scale_at(&y->tensor, i);
        const int32_t zero = ref_zero_at(&y->tensor, i);
        ref_put(y, i, quantized(value, scale, zero));
        if (!call->strict)
            ref_allow_error(y, i, value / scale + zero, division_error(value / scale, scale));
        if (reciprocal_may_flush(call, scale))
            ref_allow_flushed(y, i, zero);
        else if (call->flushes)
            ref_allow_flushed(y, i, quantized(ref_flush(value), scale, zero));
    }
}

static void derive_dequantize(ref_call *call)
{
    ref_describe_broadcast(call, 0, TW_F32, 1);
}

static void dequantize(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    for (int64_t i = 0, count = ref_count(x); i < count; i++)
        ref_put(&call->out[0], i, ref_meaning(x, i));
}

static void derive_quantize_minmax(ref_call *call)
{
    ref_describe_broadcast(call, 0, TW_U8, 1);
}

static void put_bin(ref_call *call, int64_t index, double x, struct ref_range range)
{
    ref_output *y = &call->out[0];
    /* Flushing moves x or an end by under 2^-126, which no bin of a wider range notices. */
    const bool tiny = range.min != range.max && fabs(range.max - range.min) < 0x1p-90;
    if (range.min == range.max)
        range = (struct ref_range){0, 1};
    if (isinf((float)(range.max - range.min))) {
        x = (float)(x / 2);
        range = (struct ref_range){(float)(range.min / 2), (float)(range.max / 2)};
    }
    const double distance = (float)(x - range.min), width = (float)(range.max - range.min);
    ref_put(y, index, trunc((double)(float)(distance / width) * 256));
    if (reciprocal_may_flush(call, width))
        ref_allow_flushed(y, index, 0);
    if ((call->flushes && tiny) || (!call->strict && 256 / fabs(width) > FLT_MAX))
        ref_allow_error(y, index, 0, REF_UNJUDGED);
    else if (!call->strict)
        ref_allow_error(y, index, distance / width * 256,
                        division_error(distance / width * 256, width));
}

static void quantize_minmax(ref_call *call)
{
    const ref_tensor *x = &call->in[0], *given = &call->in[1];
    const int64_t size = ref_batch_size(x);
    call->out[0].rounding = REF_DOWN;
    for (int64_t batch = 0; size && batch < ref_batch_count(x); batch++) {
        const struct ref_range range =
            given->type
                ? (struct ref_range){ref_number(given, 2 * batch), ref_number(given, 2 * batch + 1)}
                : ref_batch_range(x, batch);
        for (int64_t i = batch * size; i < (batch + 1) * size; i++)
            put_bin(call, i, ref_number(x, i), range);
    }
}

const ref_twin ref_quantize = {derive_quantize, quantize};
const ref_twin ref_dequantize = {derive_dequantize, dequantize};
const ref_twin ref_quantize_minmax = {derive_quantize_minmax, quantize_minmax};
