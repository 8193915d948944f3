#include <inttypes.h>

#include "src/ops/ops.h"

/* An input with leading axes of 1 up to the output's rank, so that both count a quantized axis
 * alike. */
static twi_tensor at_rank_of(const twi_tensor *out, const twi_tensor *in)
{
    twi_tensor raised = *in;
    if (twi_quant_axis(&in->desc) >= 0) {
        raised.desc.quant.axis = twi_quant_axis(&in->desc) + out->desc.rank - in->desc.rank;
        raised.desc.rank = out->desc.rank;
    }
    return raised;
}

static tw_status check(twi_call *call, tw_error *error)
{
    twi_tensor *y = &call->out[0];
    TWI_TRY(twi_give_broadcast(y, call->in, call->info->input_count, error));
    const twi_tensor first = at_rank_of(y, &call->in[0]);
    return twi_give_dtype_like(y, &first, error);
}

#define OPERAND(...) TWI_TENSOR(__VA_ARGS__, .in_place = true)
#define FORM_OF_A_AND_B .inputs = {OPERAND("a"), OPERAND("b")}, .outputs = {TWI_TENSOR("y")}

const char *const twi_overflows[] = {
    [TW_OVERFLOW_WRAP] = "wrap", [TW_OVERFLOW_SATURATE] = "saturate", NULL};

static const twi_attribute overflow[] = {
    TWI_ATTRIBUTE(arithmetic, overflow, CHOICE, "wrap", twi_overflows)};

const twi_form twi_form_arithmetic = {FORM_OF_A_AND_B, .attributes = overflow, .check = check};
const twi_form twi_form_polar = {FORM_OF_A_AND_B, .check = check};

static tw_status check_bitwise(twi_call *call, tw_error *error)
{
    if (!twi_is_logical(call->op.code))
        return check(call, error);
    TWI_TRY(twi_give_dtype(&call->out[0], call->in[0].desc.dtype, TWI_TYPES_TRUTH, error));
    return twi_give_broadcast(&call->out[0], call->in, 2, error);
}

const twi_form twi_form_bitwise = {FORM_OF_A_AND_B, .check = check_bitwise};

static const char *const directions[] = {
    [TW_DIRECTION_LEFT] = "left", [TW_DIRECTION_RIGHT] = "right", NULL};

static const twi_attribute direction[] = {
    TWI_ATTRIBUTE(bit_shift, direction, CHOICE, "left", directions)};

const twi_form twi_form_bit_shift = {FORM_OF_A_AND_B, .attributes = direction, .check = check};

static tw_status check_mod(twi_call *call, tw_error *error)
{
    if (call->op.mod.fmod != 0 && call->op.mod.fmod != 1)
        return twi_invalid(error, "fmod is %" PRId64 "; it must be 0 or 1", call->op.mod.fmod);
    return check(call, error);
}

static const twi_attribute of_mod[] = {TWI_ATTRIBUTE(mod, fmod, INTEGER, "0", NULL)};

const twi_form twi_form_mod = {FORM_OF_A_AND_B, .attributes = of_mod, .check = check_mod};

static tw_status check_pow(twi_call *call, tw_error *error)
{
    const bool whole = TW_DTYPE_BIT(call->in[0].desc.dtype) & TWI_TYPES_INTEGER;
    TWI_TRY(twi_need_dtype(&call->in[1],
                           whole ? TWI_TYPES_INTEGER | TWI_TYPES_FLOAT : TWI_TYPES_NUMBER, error));
    return check(call, error);
}

const twi_form twi_form_pow = {
    .inputs = {OPERAND("a"), OPERAND("b", .own_type = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = overflow,
    .check = check_pow,
};

static tw_status check_p_relu(twi_call *call, tw_error *error)
{
    const tw_desc *x = &call->in[0].desc;
    TWI_TRY(check(call, error));
    if (!twi_same_shape(&call->out[0].desc, x))
        return twi_invalid(error, "slope has shape %s; it must broadcast to that of x, %s",
                           twi_shape_text(&call->in[1].desc).chars, twi_shape_text(x).chars);
    return TW_OK;
}

const twi_form twi_form_p_relu = {
    .inputs = {OPERAND("x"), TWI_TENSOR("slope")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = overflow,
    .check = check_p_relu,
};

#define MORE(name) OPERAND(name, .optional = true)

const twi_form twi_form_extremum = {
    .inputs = {OPERAND("a", .alias = "x0"),
               OPERAND("b", .alias = "x1", .optional = true, .usual = true), MORE("x2"), MORE("x3"),
               MORE("x4"), MORE("x5"), MORE("x6"), MORE("x7")},
    .outputs = {TWI_TENSOR("y")},
    .check = check,
};

static tw_status check_where(twi_call *call, tw_error *error)
{
    twi_tensor *y = &call->out[0];
    TWI_TRY(twi_need_dtype(&call->in[0], TWI_TYPES_TRUTH, error));
    TWI_TRY(twi_give_broadcast(y, call->in, 3, error));
    const twi_tensor a = at_rank_of(y, &call->in[1]), b = at_rank_of(y, &call->in[2]);
    TWI_TRY(twi_give_dtype_of(y, &a, error));
    return twi_give_dtype_of(y, &b, error);
}

static tw_desc derive_condition(const tw_op *op, const tw_desc *a, int input)
{
    (void)op;
    (void)input;
    return tw_desc_dense(TW_BOOL, a->rank, a->shape);
}

const twi_form twi_form_where = {
    .inputs = {TWI_TENSOR("condition", .role = TW_ROLE_CONDITION), OPERAND("a"), OPERAND("b")},
    .outputs = {TWI_TENSOR("y")},
    .check = check_where,
    .derive = derive_condition,
};
