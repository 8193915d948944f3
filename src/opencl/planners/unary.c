/* The unary operators and the activations. */
#include "kernels/unary/functions.h"
#include "src/opencl/engines/engines.h"
#include <float.h>
#include <math.h>

extern const char twi_source_unary[], twi_source_unary_table[], twi_source_unary_integer[],
    twi_source_predicate[];

/* One of the kernel's functions, with its arguments. */
struct formula {
    int function;
    double a, b;
};

#define SAME_NAME(NAME)                 \
    case TW_##NAME:                     \
        return (struct formula)         \
        {                               \
            .function = FUNCTION_##NAME \
        }

static struct formula formula_of(const tw_op *op)
{
    switch (op->code) {
        /* clang-format off */
    SAME_NAME(ABS); SAME_NAME(NEG); SAME_NAME(SIGN); SAME_NAME(CEIL); SAME_NAME(FLOOR);
    SAME_NAME(ROUND); SAME_NAME(SQRT); SAME_NAME(RSQRT); SAME_NAME(RECIPROCAL); SAME_NAME(EXP);
    SAME_NAME(LOG); SAME_NAME(SIN); SAME_NAME(COS); SAME_NAME(TAN); SAME_NAME(ASIN);
    SAME_NAME(ACOS); SAME_NAME(ATAN); SAME_NAME(SINH); SAME_NAME(COSH); SAME_NAME(ASINH);
    SAME_NAME(ACOSH); SAME_NAME(ATANH); SAME_NAME(ERF); SAME_NAME(SIGMOID); SAME_NAME(HARD_SWISH);
    SAME_NAME(TANH); SAME_NAME(SOFTPLUS); SAME_NAME(SOFTSIGN); SAME_NAME(MISH);
        /* clang-format on */
    case TW_RELU:
        return (struct formula){FUNCTION_CLIP, 0, INFINITY};
    case TW_LEAKY_RELU:
        return (struct formula){FUNCTION_LEAKY_RELU, .a = op->leaky_relu.alpha};
    case TW_ELU:
        return (struct formula){FUNCTION_SELU, op->elu.alpha, 1};
    case TW_SELU:
        return (struct formula){FUNCTION_SELU, op->selu.alpha, op->selu.gamma};
    case TW_CELU:
        return (struct formula){FUNCTION_CELU, .a = op->celu.alpha};
    case TW_HARD_SIGMOID:
        return (struct formula){FUNCTION_HARD_SIGMOID, op->hard_sigmoid.alpha,
                                op->hard_sigmoid.beta};
    case TW_GELU:
        return (struct formula){.function =
                                    op->gelu.approximate ? FUNCTION_GELU_TANH : FUNCTION_GELU};
    case TW_SWISH:
        return (struct formula){FUNCTION_SWISH, .a = op->swish.alpha};
    case TW_THRESHOLDED_RELU:
        return (struct formula){FUNCTION_THRESHOLDED_RELU, .a = op->thresholded_relu.alpha};
    default:
        return (struct formula){FUNCTION_CLIP, op->clip.min, op->clip.max};
    }
}

#define ONE(NAME, expression) 1,
#define GROUP_SIZE(group) (int)sizeof((char[]){group(ONE)})
#define LIST_SIZE(group) GROUP_SIZE(group),

/* `alone` builds it without the rest of its group. */
static void add_formula(twi_step *step, struct formula formula, bool alone)
{
    static const int sizes[] = {FUNCTION_GROUPS(LIST_SIZE)};
    const int *size = sizes;
    int first = 0;
    while (first + *size <= formula.function)
        first += *size++;
    twi_define_type(step, "T", step->plan->call.in[0].desc.dtype);
    twi_define(step, "FIRST_FUNCTION", alone ? formula.function : first);
    twi_define(step, "LAST_FUNCTION", alone ? formula.function : first + *size - 1);
    twi_add_int(step, formula.function);
    twi_add_float(step, (float)formula.a);
    twi_add_float(step, (float)formula.b);
}

static twi_step *add_step(tw_plan *plan, const char *source)
{
    twi_step *step = twi_add_step(plan, source, &plan->call.out[0].desc);
    twi_add_tensor(step, TWI_INPUT);
    twi_add_quantization(step, TWI_INPUT);
    twi_add_quantization(step, TWI_OUTPUT);
    twi_add_tensor(step, TWI_OUTPUT);
    return step;
}

/* The same, without scales and zero points. */
static twi_step *add_plain_step(tw_plan *plan, const char *source)
{
    twi_step *step = twi_add_step(plan, source, &plan->call.out[0].desc);
    twi_add_tensor(step, TWI_INPUT);
    twi_add_tensor(step, TWI_OUTPUT);
    return step;
}

static tw_status plan_table(tw_plan *plan, struct formula formula, tw_error *error)
{
    const tw_desc *x = &plan->call.in[0].desc, *y = &plan->call.out[0].desc;
    twi_step *step = add_plain_step(plan, twi_source_unary_table);
    add_formula(step, formula, false);
    twi_add_float(step, x->quant.scale);
    twi_add_float(step, (float)x->quant.zero);
    twi_add_float(step, y->quant.scale);
    twi_add_float(step, (float)y->quant.zero);
    return twi_elementwise(step, error);
}

static tw_status plan_real(tw_plan *plan, struct formula formula, tw_error *error)
{
    const tw_desc *x = &plan->call.in[0].desc, *y = &plan->call.out[0].desc;
    const bool gpu = plan->variant.aligned;
    if (gpu && twi_item_bytes(x) == 1 && !x->quant.per_axis && !y->quant.per_axis)
        return plan_table(plan, formula, error);
    twi_step *step = add_step(plan, twi_source_unary);
    /* Mesa compiles a built-in again for each element of a vector, which takes it minutes. */
    const bool slow_build =
        !gpu && formula.function >= GROUP_SIZE(ALGEBRAIC) && plan->context->device.llvmpipe;
    if (slow_build)
        step->variant.width = step->variant.gathered = 1;
    add_formula(step, formula, gpu || slow_build);
    twi_define(step, "QUANTIZED", twi_is_quantized(x));
    if (gpu && plan->context->device.nvidia_sm && (x->dtype == TW_F16 || x->dtype == TW_BF16))
        twi_define(step, "QUICK", 1);
    return twi_elementwise(step, error);
}

static int64_t saturated(double whole, const tw_dtype_info *type)
{
    return whole <= (double)type->min   ? type->min
           : whole >= (double)type->max ? type->max
                                        : (int64_t)whole;
}

/* See kernels/unary_integer.cl. */
struct integer_formula {
    int64_t least, most, negated;
};

/* A type's least value is its own negative, so negating up to it changes nothing. */
static struct integer_formula integer_formula_of(const tw_op *op, const tw_dtype_info *type)
{
    const bool is_signed = type->min < 0;
    const struct formula real = formula_of(op);
    if (real.function == FUNCTION_CLIP)
        return (struct integer_formula){saturated(real.a, type), saturated(real.b, type),
                                        type->min};
    if (real.function == FUNCTION_SIGN)
        return (struct integer_formula){is_signed ? -1 : 0, 1, type->min};
    if (real.function == FUNCTION_ABS)
        return (struct integer_formula){
            type->min + (is_signed && op->abs.overflow == TW_OVERFLOW_SATURATE), type->max, 0};
    if (op->neg.overflow == TW_OVERFLOW_SATURATE)
        return (struct integer_formula){type->min + is_signed, is_signed ? type->max : 0,
                                        type->max};
    return (struct integer_formula){type->min, type->max, type->max};
}

static tw_status plan_integer(tw_plan *plan, struct integer_formula formula, tw_error *error)
{
    const tw_dtype dtype = plan->call.in[0].desc.dtype;
    const tw_dtype_info *type = tw_dtype_describe(dtype);
    const bool both = !plan->variant.aligned || type->bytes > 1;
    twi_step *step = add_plain_step(plan, twi_source_unary_integer);
    twi_define_type(step, "T", dtype);
    twi_define(step, "CLAMPS", both || formula.least > type->min || formula.most < type->max);
    twi_define(step, "NEGATES", both || formula.negated > type->min);
    twi_add_long(step, formula.least);
    twi_add_long(step, formula.most);
    twi_add_long(step, formula.negated);
    return twi_elementwise(step, error);
}

/* Whether each step of x comes back as the same step of y. None may overflow on the way. */
static bool keeps_steps(const tw_desc *x, const tw_desc *y)
{
    return twi_is_quantized(x) && !x->quant.per_axis && !y->quant.per_axis &&
           x->quant.scale == y->quant.scale && x->quant.zero == y->quant.zero &&
           x->quant.scale <= FLT_MAX / (UINT16_MAX + 1);
}

static int64_t step_of(double limit, const tw_desc *y)
{
    const double steps = rint((double)(float)limit / y->quant.scale);
    return saturated(steps + y->quant.zero, tw_dtype_describe(y->dtype));
}

tw_status twi_plan_unary(tw_plan *plan, tw_error *error)
{
    const tw_desc *x = &plan->call.in[0].desc, *y = &plan->call.out[0].desc;
    const tw_dtype_info *type = tw_dtype_describe(x->dtype);
    if (TWI_TYPES_INTEGER & TW_DTYPE_BIT(x->dtype))
        return plan_integer(plan, integer_formula_of(&plan->call.op, type), error);
    const struct formula real = formula_of(&plan->call.op);
    /* Quantizing keeps the order, so such steps are clipped as integers. */
    if (real.function == FUNCTION_CLIP && keeps_steps(x, y))
        return plan_integer(
            plan, (struct integer_formula){step_of(real.a, y), step_of(real.b, y), type->min},
            error);
    return plan_real(plan, real, error);
}

/* See kernels/predicate.cl. */
struct patterns {
    uint32_t mask, lowest, span;
};

static struct patterns patterns_of(const tw_op *op, tw_dtype dtype)
{
    if (op->code == TW_NOT)
        return (struct patterns){UINT32_MAX, 0, 1};
    const uint32_t sign = dtype == TW_F32 ? 0x80000000 : 0x8000;
    const uint32_t infinity = dtype == TW_F32 ? 0x7f800000 : dtype == TW_F16 ? 0x7c00 : 0x7f80;
    if (op->code == TW_IS_NAN)
        return (struct patterns){~sign, infinity + 1, sign - infinity - 1};
    const bool negative = op->is_inf.detect_negative, positive = op->is_inf.detect_positive;
    if (negative && positive)
        return (struct patterns){~sign, infinity, 1};
    return (struct patterns){UINT32_MAX, negative ? sign | infinity : infinity,
                             negative || positive};
}

tw_status twi_plan_predicate(tw_plan *plan, tw_error *error)
{
    const tw_dtype dtype = plan->call.in[0].desc.dtype;
    const struct patterns patterns = patterns_of(&plan->call.op, dtype);
    twi_step *step = add_step(plan, twi_source_predicate);
    twi_define_bits(step, "T", dtype);
    twi_add_int(step, (int32_t)patterns.mask);
    twi_add_int(step, (int32_t)patterns.lowest);
    twi_add_int(step, (int32_t)patterns.span);
    twi_add_int(step, plan->call.out[0].desc.dtype == TW_BOOL ? 1 : UINT8_MAX);
    return twi_elementwise(step, error);
}

/* These forms differ only in their attributes. */
#define PLAN_AS(planner, form)                                \
    tw_status twi_plan_##form(tw_plan *plan, tw_error *error) \
    {                                                         \
        return twi_plan_##planner(plan, error);               \
    }

PLAN_AS(predicate, is_inf)
PLAN_AS(unary, abs)
PLAN_AS(unary, neg)
PLAN_AS(unary, leaky_relu)
PLAN_AS(unary, clip)
PLAN_AS(unary, elu)
PLAN_AS(unary, selu)
PLAN_AS(unary, celu)
PLAN_AS(unary, hard_sigmoid)
PLAN_AS(unary, gelu)
PLAN_AS(unary, swish)
PLAN_AS(unary, thresholded_relu)
