/* The C library's functions in double are within a few of its ULP, which is 2^-29 of an f32's. */
#include "reference/unary.h"

static uint64_t negative_of(int64_t x, tw_overflow overflow, ref_type type)
{
    if (overflow == TW_OVERFLOW_SATURATE && type->min == 0)
        return 0;
    if (overflow == TW_OVERFLOW_SATURATE && x == type->min)
        return (uint64_t)type->max;
    return -(uint64_t)x;
}

static uint64_t whole_abs(int64_t x, const tw_op *op, ref_type type)
{
    return x < 0 ? negative_of(x, op->abs.overflow, type) : (uint64_t)x;
}

static uint64_t whole_neg(int64_t x, const tw_op *op, ref_type type)
{
    return negative_of(x, op->neg.overflow, type);
}

static uint64_t whole_sign(int64_t x, const tw_op *op, ref_type type)
{
    (void)op, (void)type;
    return (uint64_t)(int64_t)((x > 0) - (x < 0));
}

static double negative(double x)
{
    return -x;
}

static double sign(double x)
{
    return x > 0 ? 1 : x < 0 ? -1 : isnan(x) ? x : 0;
}

static double reciprocal(double x)
{
    return 1 / x;
}

static double reciprocal_root(double x)
{
    return 1 / sqrt(x);
}

REF_FUNCTION(abs, fabs, .whole = whole_abs, .gathered = ref_no_error);
REF_FUNCTION(neg, negative, .whole = whole_neg, .gathered = ref_no_error);
REF_FUNCTION(sign, sign, .whole = whole_sign, .gathered = ref_no_error, .any_zero = true);
REF_FUNCTION(ceil, ceil, .gathered = ref_no_error);
REF_FUNCTION(floor, floor, .gathered = ref_no_error);
REF_FUNCTION(round, rint, .gathered = ref_no_error);
REF_FUNCTION(sqrt, .plain = sqrt);
REF_FUNCTION(rsqrt, .plain = reciprocal_root);
REF_FUNCTION(reciprocal, .plain = reciprocal);
REF_FUNCTION(exp, .plain = exp);
REF_FUNCTION(log, .plain = log);
REF_FUNCTION(sin, .plain = sin);
REF_FUNCTION(cos, .plain = cos);
REF_FUNCTION(tan, .plain = tan);
REF_FUNCTION(asin, .plain = asin);
REF_FUNCTION(acos, .plain = acos);
REF_FUNCTION(atan, .plain = atan);
REF_FUNCTION(sinh, .plain = sinh);
REF_FUNCTION(cosh, .plain = cosh);
REF_FUNCTION(asinh, .plain = asinh);
REF_FUNCTION(acosh, .plain = acosh);
REF_FUNCTION(atanh, .plain = atanh);
REF_FUNCTION(erf, .plain = erf);

static void derive_predicate(ref_call *call)
{
    ref_describe_broadcast(call, 0, call->in[0].type == tw_dtype_describe(TW_U8) ? TW_U8 : TW_BOOL,
                           1);
}

static void put_truths(ref_call *call, bool (*holds)(double x, const tw_op *op))
{
    const ref_tensor *x = &call->in[0];
    ref_output *y = &call->out[0];
    for (int64_t i = 0, count = ref_count(x); i < count; i++)
        ref_put_bits(y, i, holds(ref_number(x, i), &call->op) ? (uint64_t)y->tensor.type->max : 0);
}

#define PREDICATE(name, condition)                      \
    static bool holds_##name(double x, const tw_op *op) \
    {                                                   \
        (void)op;                                       \
        return condition;                               \
    }                                                   \
    static void compute_##name(ref_call *call)          \
    {                                                   \
        put_truths(call, holds_##name);                 \
    }                                                   \
    const ref_twin ref_##name = {derive_predicate, compute_##name}

PREDICATE(not, x == 0);
PREDICATE(is_nan, isnan(x));
PREDICATE(is_inf, isinf(x) && (x < 0 ? op->is_inf.detect_negative : op->is_inf.detect_positive));
