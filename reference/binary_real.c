/* The binary operators on floats and quantized types. docs/families/binary.md derives the errors.
 */
#include "reference/binary.h"

static double floored_mod(double a, double b)
{
    const double rest = fmod(a, b);
    return rest == 0 ? copysign(0, b) : (rest < 0) != (b < 0) ? rest + b : rest;
}

/* Those that are cast to float are one f32 operation, correctly rounded. */
static double value_of(const tw_op *op, double a, double b)
{
    switch (op->code) {
    case TW_ADD:
        return (float)(a + b);
    case TW_SUB:
        return (float)(a - b);
    case TW_MUL:
        return (float)(a * b);
    case TW_P_RELU:
        return a < 0 ? (float)(a * b) : a;
    case TW_MOD:
        return op->mod.fmod ? fmod(a, b) : (float)floored_mod(a, b);
    case TW_SQUARED_DIFFERENCE:
        return (a - b) * (a - b);
    case TW_DIV:
        return a / b;
    case TW_POW:
        return pow(a, b);
    case TW_HYPOT:
        return hypot(a, b);
    default:
        return atan2(a, b);
    }
}

/* Besides those, the special values that C99's annex F and OpenCL prescribe. */
static bool is_exact(tw_opcode code, double a, double b)
{
    const bool special = a == 0 || b == 0 || isinf(a) || isinf(b);
    switch (code) {
    case TW_SQUARED_DIFFERENCE:
        return a == b;
    case TW_DIV:
    case TW_HYPOT:
        return special;
    case TW_POW:
        return special || a == 1;
    case TW_ATAN2:
        return special && atan2(a, b) == 0;
    default:
        return true;
    }
}

/* Dequantizing may be fused with a sum, which then sees other terms by a rounding each. Anyone
 * else's kernel may also scale each term to y's steps before it adds them. */
static double error_of_terms(const ref_call *call, double a, double b)
{
    return call->in[0].type->is_quantized ? (call->strict ? 1 : 8) * REF_UNIT * (fabs(a) + fabs(b))
                                          : 0;
}

/* What the operator's row of tolerances, which counts ULP of the result, cannot say. */
static double error_of(const ref_call *call, double a, double b, double y)
{
    switch (call->op.code) {
    case TW_ADD:
    case TW_SUB:
        return error_of_terms(call, a, b);
    case TW_SQUARED_DIFFERENCE: {
        const double error = error_of_terms(call, a, b);
        return error == 0 || isinf(error) ? error : (2 * fabs(a - b) + error) * error;
    }
    case TW_MOD:
        if (call->op.mod.fmod || !isfinite(b))
            return 0;
        /* A remainder that is flushed has no sign to be corrected. */
        return call->flushes && ref_is_subnormal(fmod(a, b)) ? fabs(b) : error_of_terms(call, 0, b);
    case TW_POW:
        if (!call->strict)
            return ref_error_through_log(y);
        return (float)b != b && isfinite(y) ? fabs(pow(fabs(a), (float)b) - fabs(y)) : 0;
    default:
        return 0;
    }
}

/* Past 2^53 an integer exponent counts only by its sign and by being odd. */
static double operand_at(const ref_tensor *tensor, int64_t index)
{
    if (ref_is_real(tensor->type))
        return ref_meaning(tensor, index);
    const double number = ref_number(tensor, index);
    return fabs(number) < 0x1p53
               ? number
               : copysign(0x1p52 + (double)(ref_whole(tensor, index) & 1), number);
}

/* A subnormal operand may count as either zero, so all that lies between those results is right. */
static void allow_flushed_operands(ref_call *call, int64_t index, double a, double b, double error)
{
    const double as[] = {a, 0, -0.0}, bs[] = {b, 0, -0.0}, y = value_of(&call->op, a, b);
    double low = y, high = y;
    bool differs = false, finite = true;
    for (int i = 0; i < (ref_is_subnormal(a) ? 3 : 1); i++)
        for (int j = 0; j < (ref_is_subnormal(b) ? 3 : 1); j++) {
            const double other = value_of(&call->op, as[i], bs[j]);
            differs |= isnan(y) ? !isnan(other) : other != y || other == 0;
            finite &= isfinite(other);
            low = fmin(low, other);
            high = fmax(high, other);
        }
    if (differs && !finite)
        ref_allow_error(&call->out[0], index, 0, REF_UNJUDGED);
    else if (differs) /* the ends have their own ULP, 17 at most */
        ref_allow_error(&call->out[0], index, (low + high) / 2,
                        (high - low) * (0.5 + 17 * REF_UNIT) + error + FLT_TRUE_MIN);
}

/* Such a NaN has a 0 as the first bit of its fraction. */
static bool is_signalling(const ref_tensor *tensor, int64_t index)
{
    const int first = tensor->type->storage == TW_F32   ? 22
                      : tensor->type->storage == TW_F16 ? 9
                                                        : 6;
    return tensor->type->is_float && isnan(ref_number(tensor, index)) &&
           !(ref_load(tensor->type, tensor->data, index) >> first & 1);
}

void ref_put_real_pair(ref_call *call, int64_t index, int64_t in_a, int64_t in_b)
{
    const double a = operand_at(&call->in[0], in_a), b = operand_at(&call->in[1], in_b);
    double y = value_of(&call->op, a, b), error = error_of(call, a, b, y);
    /* A result is an f32 before it is quantized. */
    if (call->in[0].type->is_quantized && isinf((float)y))
        y = (float)y;
    else if (call->in[0].type->is_quantized && call->flushes && ref_is_subnormal(y))
        error += fabs(y);
    ref_put_real(&call->out[0], index, y,
                 error == 0 && is_exact(call->op.code, a, b) ? REF_EXACT : error);
    if (call->flushes && (ref_is_subnormal(a) || ref_is_subnormal(b)))
        allow_flushed_operands(call, index, a, b, error);
    /* IEEE 754 lets only a quiet NaN vanish in pow and hypot; C leaves the others open. */
    if (!call->strict && !isnan(y) && (call->op.code == TW_POW || call->op.code == TW_HYPOT) &&
        (is_signalling(&call->in[0], in_a) || is_signalling(&call->in[1], in_b)))
        ref_allow_error(&call->out[0], index, 0, REF_UNJUDGED);
}
