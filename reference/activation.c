/* Each activation is its definition, in a form that neither cancels nor overflows in double, and
 * the error that gathers beyond the ULPs of its row. docs/families/activation.md derives those. */
#include "reference/unary.h"

/* What a step in f32 may lose by underflow, in units of REF_UNIT. Below FLT_MIN a ULP is a fixed
 * amount, and no step here is off by more than 9. The standard judge lets such a value be lost, as
 * it is in 1 / (1 + exp(-x)). */
static double underflow(const ref_call *call, double value)
{
    if (fabs(value) >= 2 * FLT_MIN)
        return 0;
    return (9.0 * FLT_TRUE_MIN + (call->flushes || !call->strict ? fabs(value) : 0)) / REF_UNIT;
}

/* A NaN stays. */
static double clipped(double x, double least, double most)
{
    const double raised = x < least ? least : x;
    return raised > most ? most : raised;
}

#define DEFINITION(name, expression)              \
    static double name(double x, const tw_op *op) \
    {                                             \
        (void)op;                                 \
        return expression;                        \
    }

static double logistic(double x)
{
    return 1 / (1 + exp(-x));
}

static double log_of_1_plus_exp(double x)
{
    return x > 0 ? x + log1p(exp(-x)) : log1p(exp(x));
}

/* 1 + tanh(t / 2) is 2 logistic(t). */
static double gelu_exponent(double x)
{
    return 2 * sqrt(2 / M_PI) * (x + 0.044715 * x * x * x);
}

DEFINITION(relu, clipped(x, 0, INFINITY))
DEFINITION(leaky_relu, x < 0 ? op->leaky_relu.alpha * x : x)
DEFINITION(clip, clipped(x, (float)op->clip.min, (float)op->clip.max))
DEFINITION(elu, x < 0 ? op->elu.alpha * expm1(x) : x)
DEFINITION(selu, (x < 0 ? op->selu.alpha * expm1(x) : x) * op->selu.gamma)
DEFINITION(celu, x < 0 ? op->celu.alpha * expm1(x / op->celu.alpha) : x)
DEFINITION(hard_sigmoid, clipped(op->hard_sigmoid.alpha *x + op->hard_sigmoid.beta, 0, 1))
DEFINITION(hard_swish, clipped(x / 6 + 0.5, 0, 1) * x)
DEFINITION(softsign, x / (1 + fabs(x)))
DEFINITION(gelu, (op->gelu.approximate ? logistic(gelu_exponent(x)) : erfc(-x / M_SQRT2) / 2) * x)
DEFINITION(swish, logistic(op->swish.alpha *x) * x)
DEFINITION(mish, tanh(log_of_1_plus_exp(x)) * x)
DEFINITION(thresholded_relu, x > op->thresholded_relu.alpha ? x : 0)

static uint64_t whole_relu(int64_t x, const tw_op *op, ref_type type)
{
    (void)op, (void)type;
    return x < 0 ? 0 : (uint64_t)x;
}

static uint64_t whole_clip(int64_t x, const tw_op *op, ref_type type)
{
    const int64_t least = ref_integer(type, ref_encode(type, op->clip.min));
    const int64_t most = ref_integer(type, ref_encode(type, op->clip.max));
    const int64_t raised = x < least ? least : x;
    return (uint64_t)(raised > most ? most : raised);
}

static double leaky_relu_error(const ref_call *call, struct ref_point at)
{
    (void)call;
    return at.x < 0 ? 0 : REF_EXACT;
}

/* Of alpha * (exp(t) - 1). The defining formula cancels, and keeps the error of exp. */
static double exponential_error(const ref_call *call, double alpha, double t)
{
    return fabs(alpha) * (underflow(call, t) + (call->strict ? 0 : 7 * exp(t)));
}

static double elu_error(const ref_call *call, struct ref_point at)
{
    return at.x < 0 ? exponential_error(call, call->op.elu.alpha, at.x) : REF_EXACT;
}

static double selu_error(const ref_call *call, struct ref_point at)
{
    const double alpha = call->op.selu.alpha, gamma = fabsf(call->op.selu.gamma);
    if (at.x >= 0 || gamma == 0)
        return 0;
    return gamma * (exponential_error(call, alpha, at.x) + underflow(call, at.y / gamma));
}

/* t is positive only if alpha is negative. exp(t) may then overflow before the result does. */
static double celu_error(const ref_call *call, struct ref_point at)
{
    const double alpha = call->op.celu.alpha, t = at.x / alpha;
    if (at.x >= 0 || fabs(at.y) > 2.0 * FLT_MAX)
        return REF_EXACT;
    if (t > 88.7 && fabs(alpha) < 1)
        return REF_UNJUDGED;
    return exponential_error(call, alpha, t) + (isinf(t) ? 0 : 6 * fabs(at.x) * exp(t));
}

static double sigmoid_error(const ref_call *call, struct ref_point at)
{
    return call->strict ? 0 : underflow(call, at.y);
}

/* Past either limit by more than any rounding, nothing gathers. */
static double hard_sigmoid_error(const ref_call *call, struct ref_point at)
{
    const double product = call->op.hard_sigmoid.alpha * at.x;
    const double error = (call->strict ? 1 : 6) * fabs(product) + underflow(call, product);
    const double beyond = fabs(product + call->op.hard_sigmoid.beta - at.y);
    if (isinf(product) || beyond > error * REF_UNIT)
        return call->strict ? REF_EXACT : 0;
    return error;
}

static double hard_swish_error(const ref_call *call, struct ref_point at)
{
    return call->strict || fabs(at.x) > 4 ? 0 : at.x * at.x;
}

static double softplus_error(const ref_call *call, struct ref_point at)
{
    return call->strict ? 0 : fmin(1, at.y / REF_UNIT);
}

/* Of x * logistic(t), where t has been rounded so many times. */
static double gate_error(const ref_call *call, struct ref_point at, double t, double roundings)
{
    const double gate = at.y / at.x;
    return at.x == 0 ? 0
                     : fabs(at.x) * underflow(call, gate) + roundings * fabs(at.y * t * (1 - gate));
}

static double gelu_error(const ref_call *call, struct ref_point at)
{
    const double cancelled = call->strict ? 0 : 11 * fabs(at.x);
    if (call->op.gelu.approximate)
        return cancelled + gate_error(call, at, gelu_exponent(at.x), 5);
    return cancelled + gate_error(call, at, at.x * at.x, 2);
}

static double swish_error(const ref_call *call, struct ref_point at)
{
    const double t = call->op.swish.alpha * at.x;
    return isinf(t) ? 0 : gate_error(call, at, t, (float)t != t);
}

static double mish_error(const ref_call *call, struct ref_point at)
{
    const double gate = at.x == 0 ? 0 : at.y / at.x;
    const double cancelled = call->strict ? 0 : fmin(1, gate / REF_UNIT);
    return fabs(at.x) * (underflow(call, gate) + cancelled);
}

#define ACTIVATION(name, ...) \
    REF_FUNCTION(name, .with_attributes = name, .any_zero = true, __VA_ARGS__)

ACTIVATION(relu, .gathered = ref_no_error, .selects = true, .whole = whole_relu);
ACTIVATION(leaky_relu, .gathered = leaky_relu_error, .selects = true);
ACTIVATION(clip, .gathered = ref_no_error, .selects = true, .whole = whole_clip);
ACTIVATION(elu, .gathered = elu_error, .selects = true);
ACTIVATION(selu, .gathered = selu_error, .selects = true);
ACTIVATION(celu, .gathered = celu_error, .selects = true);
ACTIVATION(hard_sigmoid, .gathered = hard_sigmoid_error);
ACTIVATION(hard_swish, .gathered = hard_swish_error);
ACTIVATION(softsign, .gathered = NULL);
ACTIVATION(gelu, .gathered = gelu_error);
ACTIVATION(swish, .gathered = swish_error);
ACTIVATION(mish, .gathered = mish_error);
ACTIVATION(thresholded_relu, .gathered = ref_no_error, .selects = true);
REF_FUNCTION(sigmoid, logistic, .gathered = sigmoid_error, .any_zero = true);
REF_FUNCTION(softplus, log_of_1_plus_exp, .gathered = softplus_error, .any_zero = true);
REF_FUNCTION(tanh, .plain = tanh);
