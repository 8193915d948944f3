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

static void derive_requantize(ref_call *call)
{
    ref_describe_broadcast(call, 0, TW_QU8, 1);
    ref_inherit_quant(call, 0, 0);
}

static void requantize(ref_call *call)
{
    for (int64_t i = 0, count = ref_count(&call->in[0]); i < count; i++)
        ref_put_real(&call->out[0], i, ref_meaning(&call->in[0], i), REF_EXACT);
}

static void derive_dynamic(ref_call *call)
{
    ref_describe_broadcast(call, 0, TW_U8, 1);
    ref_describe(call, 1, TW_F32, 0, NULL);
    ref_describe(call, 2, TW_U8, 0, NULL);
}

/* Always one that a descriptor may have: normal and finite. */
static double scale_of(struct ref_range range)
{
    const double width = (float)(range.max - range.min);
    const double step = isinf(width) ? (float)(range.max / 2 - range.min / 2) / 127.5 : width / 255;
    return width == 0 ? 1 : fminf(fmaxf((float)step, FLT_MIN), FLT_MAX);
}

/* At standard the scale may be 2.5 ULP off, and so may each quotient by it. A zero point that may
 * be either neighbour moves every element. */
static void allow_inexact_division(ref_call *call, double scale, double steps_below)
{
    const double share = 12 * REF_UNIT;
    const bool open = rint(steps_below * (1 - share)) != rint(steps_below * (1 + share));
    ref_allow_error(&call->out[1], 0, scale, 0);
    ref_allow_error(&call->out[2], 0, steps_below, share * steps_below);
    for (int64_t i = 0, count = ref_count(&call->in[0]); i < count; i++) {
        const double x = ref_number(&call->in[0], i), steps = isnan(x) ? 0 : x / scale;
        ref_allow_error(&call->out[0], i, steps + ref_number(&call->out[2].tensor, 0),
                        share * fabs(steps) + open);
    }
}

static void leave_unjudged(ref_output *out)
{
    for (int64_t i = 0, count = ref_count(&out->tensor); i < count; i++)
        ref_allow_error(out, i, 0, REF_UNJUDGED);
}

static void dynamic_quantize_linear(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    const int64_t count = ref_count(x);
    struct ref_range range = {0, 0};
    for (int64_t i = 0; i < count; i++)
        range = (struct ref_range){fmin(range.min, ref_number(x, i)),
                                   fmax(range.max, ref_number(x, i))};
    const double scale = scale_of(range), width = range.max - range.min;
    ref_put(&call->out[1], 0, scale);
    ref_put(&call->out[2], 0, quantized(-range.min, scale, 0));
    const int32_t zero = (int32_t)ref_whole(&call->out[2].tensor, 0);
    for (int64_t i = 0; i < count; i++)
        ref_put(&call->out[0], i, quantized(ref_number(x, i), scale, zero));

    /* As for quantize_minmax; and ONNX's formula leaves no scale for a range that overflows. */
    const bool tiny = width > 0 && width < 0x1p-90;
    if ((call->flushes && tiny) || (!call->strict && (tiny || isinf((float)width))))
        for (int output = 0; output < 3; output++)
            leave_unjudged(&call->out[output]);
    else if (!call->strict)
        allow_inexact_division(call, scale, -range.min / scale);
}

const ref_twin ref_quantize = {derive_quantize, quantize};
const ref_twin ref_dequantize = {derive_dequantize, dequantize};
const ref_twin ref_quantize_minmax = {derive_quantize_minmax, quantize_minmax};
const ref_twin ref_requantize = {derive_requantize, requantize};
const ref_twin ref_dynamic_quantize_linear = {derive_dynamic, dynamic_quantize_linear};
