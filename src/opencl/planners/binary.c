#include "src/opencl/engines/engines.h"
#include "src/opencl/planners/tuning.h"

extern const char twi_source_arithmetic[], twi_source_integer_arithmetic[],
    twi_source_integer_division[], twi_source_integer_power[], twi_source_extremum[],
    twi_source_bitwise[], twi_source_bit_shift[], twi_source_where[];

enum { A = TWI_INPUT, B, Y = TWI_OUTPUT };

/* Each turn of an integer power may loop 64 times, and Rusticl allows a work-item 65,535 in all
 * (docs/reproducers/long_loop.c). */
enum { MOST_TURNS_OF_POWER = 256 };

static const tw_desc *desc_in(const tw_plan *plan, int slot)
{
    return &twi_slot_tensor(&plan->call, slot)->desc;
}

static bool is_float(const tw_desc *desc)
{
    return tw_dtype_describe(desc->dtype)->is_float;
}

static bool is_real(const tw_desc *desc)
{
    return is_float(desc) || twi_is_quantized(desc);
}

/* A step from all the inputs that are given to y. */
static twi_step *add_plain_step(tw_plan *plan, const char *source)
{
    twi_step *step = twi_add_step(plan, source, desc_in(plan, Y));
    for (int slot = 0; slot < TWI_SCRATCH; slot++)
        if (twi_slot_tensor(&plan->call, slot)->given)
            twi_add_tensor(step, slot);
    return step;
}

/* The same, for a kernel that takes their type as T. */
static twi_step *add_typed_step(tw_plan *plan, const char *source)
{
    twi_step *step = add_plain_step(plan, source);
    twi_mark_busy(step);
    twi_define_type(step, "T", desc_in(plan, Y)->dtype);
    return step;
}

/* TWI_SCRATCH stands for `partial`, which is f32. */
static void add_real_operand(twi_step *step, const char *type, const char *is_quantized, int slot,
                             const twi_operand *partial)
{
    if (slot == TWI_SCRATCH) {
        twi_define_type(step, type, TW_F32);
        twi_add_operand(step, *partial);
        return;
    }
    twi_define_type(step, type, desc_in(step->plan, slot)->dtype);
    twi_define(step, is_quantized, twi_is_quantized(desc_in(step->plan, slot)));
    twi_add_tensor(step, slot);
}

/* A step of arithmetic.cl on the tensors in three slots. */
static twi_step *add_real_step(tw_plan *plan, const int slots[3], const twi_operand *partial)
{
    twi_step *step = twi_add_step(plan, twi_source_arithmetic, desc_in(plan, Y));
    twi_mark_busy(step);
    add_real_operand(step, "A", "A_QUANTIZED", slots[0], partial);
    add_real_operand(step, "B", "B_QUANTIZED", slots[1], partial);
    for (int i = 0; i < 3; i++)
        if (slots[i] != TWI_SCRATCH)
            twi_add_quantization(step, slots[i]);
    add_real_operand(step, "Y", "Y_QUANTIZED", slots[2], partial);
    if (slots[2] == Y && twi_is_quantized(desc_in(plan, Y)))
        twi_define_modest_scales(step);
    return step;
}

/* The kernels number the operators from the first of the family. */
static int operation_of(const tw_plan *plan)
{
    return (int)plan->call.op.code - TW_ADD;
}

static tw_status plan_real(tw_plan *plan, tw_error *error)
{
    const tw_op *op = &plan->call.op;
    twi_step *step = add_real_step(plan, (int[]){A, B, Y}, NULL);
    switch (op->code) {
    case TW_DIV:
        twi_define(step, "DIV", 1);
        if (is_float(desc_in(plan, Y)))
            twi_define_division(step);
        break;
    case TW_MOD:
        twi_define(step, "MOD", 1);
        twi_add_int(step, !op->mod.fmod);
        break;
    case TW_POW:
        twi_define(step, "POW", 1);
        twi_define(step, "WHOLE_EXPONENT", !is_real(desc_in(plan, B)));
        break;
    case TW_HYPOT:
        twi_define(step, "HYPOT", 1);
        break;
    case TW_ATAN2:
        twi_define(step, "ATAN2", 1);
        break;
    default:
        twi_define(step, "CHEAP", 1);
        twi_add_int(step, operation_of(plan));
    }
    return twi_elementwise(step, error);
}

static bool saturates(const tw_plan *plan)
{
    return plan->call.op.arithmetic.overflow == TW_OVERFLOW_SATURATE;
}

/* `adjusts` is the one choice that each of div and mod has: to saturate, and to floor. */
static tw_status plan_integer_division(tw_plan *plan, bool adjusts, tw_error *error)
{
    twi_step *step = add_typed_step(plan, twi_source_integer_division);
    twi_define_no_subnormals(step);
    twi_add_int(step, plan->call.op.code == TW_MOD);
    twi_add_int(step, adjusts);
    return twi_elementwise(step, error);
}

tw_status twi_plan_arithmetic(tw_plan *plan, tw_error *error)
{
    if (is_real(desc_in(plan, Y)))
        return plan_real(plan, error);
    if (plan->call.op.code == TW_DIV)
        return plan_integer_division(plan, saturates(plan), error);
    twi_step *step = add_typed_step(plan, twi_source_integer_arithmetic);
    twi_add_int(step, operation_of(plan));
    twi_add_int(step, saturates(plan));
    return twi_elementwise(step, error);
}

tw_status twi_plan_p_relu(tw_plan *plan, tw_error *error)
{
    return twi_plan_arithmetic(plan, error);
}

tw_status twi_plan_polar(tw_plan *plan, tw_error *error)
{
    return plan_real(plan, error);
}

tw_status twi_plan_mod(tw_plan *plan, tw_error *error)
{
    return is_real(desc_in(plan, Y)) ? plan_real(plan, error)
                                     : plan_integer_division(plan, !plan->call.op.mod.fmod, error);
}

tw_status twi_plan_pow(tw_plan *plan, tw_error *error)
{
    if (is_real(desc_in(plan, Y)))
        return plan_real(plan, error);
    twi_step *step = add_typed_step(plan, twi_source_integer_power);
    step->variant.turns = (int)twi_min(step->variant.turns, MOST_TURNS_OF_POWER);
    twi_define_type(step, "E", desc_in(plan, B)->dtype);
    twi_define(step, "WHOLE_EXPONENT", !is_float(desc_in(plan, B)));
    twi_add_int(step, saturates(plan));
    return twi_elementwise(step, error);
}

static twi_operand take_dense_floats(tw_plan *plan, const tw_desc *like)
{
    const tw_desc dense = tw_desc_dense(TW_F32, like->rank, like->shape);
    twi_operand operand = twi_take_scratch(plan, tw_desc_elements(like), sizeof(float));
    for (int axis = 0; axis < dense.rank; axis++)
        operand.strides[axis] = dense.strides[axis];
    return operand;
}

/* A quantized tensor is three operands, which leaves a kernel room for two inputs. More are taken
 * one at a time, into f32 results so far. A lone one meets itself. */
static tw_status plan_quantized_extremum(tw_plan *plan, tw_error *error)
{
    int others[TWI_MAX_INPUTS] = {A}, count = 0;
    for (int slot = B; slot < TWI_OUTPUT; slot++)
        if (plan->call.in[slot].given)
            others[count++] = slot;
    const twi_operand partial =
        count > 1 ? take_dense_floats(plan, desc_in(plan, Y)) : (twi_operand){0};
    for (int i = 0; i < twi_max(count, 1); i++) {
        const int slots[] = {i ? TWI_SCRATCH : A, others[i], i + 1 < count ? TWI_SCRATCH : Y};
        twi_step *step = add_real_step(plan, slots, &partial);
        twi_define(step, "CHEAP", 1);
        twi_add_int(step, operation_of(plan));
        TWI_TRY(twi_elementwise(step, error));
    }
    return TW_OK;
}

tw_status twi_plan_extremum(tw_plan *plan, tw_error *error)
{
    if (twi_is_quantized(desc_in(plan, Y)))
        return plan_quantized_extremum(plan, error);
    twi_step *step = add_typed_step(plan, twi_source_extremum);
    twi_define(step, "COUNT", step->operand_count - 1);
    twi_define(step, "FLOATS", is_float(desc_in(plan, Y)));
    twi_add_int(step, plan->call.op.code == TW_MAX);
    return twi_elementwise(step, error);
}

/* A step that sees only the size of the elements. */
static twi_step *add_step_on_bits(tw_plan *plan, const char *source)
{
    twi_step *step = add_plain_step(plan, source);
    twi_mark_light(step);
    twi_define_bits(step, "T", desc_in(plan, Y)->dtype);
    return step;
}

tw_status twi_plan_bitwise(tw_plan *plan, tw_error *error)
{
    const tw_opcode code = plan->call.op.code;
    twi_step *step = add_step_on_bits(plan, twi_source_bitwise);
    /* The kernel may hold four bytes in a word. */
    const int ones = desc_in(plan, Y)->dtype == TW_BOOL ? 0x01010101 : -1;
    twi_define(step, "LOGICAL", twi_is_logical(code));
    twi_add_int(step, code == TW_XOR || code == TW_BITWISE_XOR ? 0 : ones);
    twi_add_int(step, code == TW_AND || code == TW_BITWISE_AND ? 0 : ones);
    return twi_elementwise(step, error);
}

tw_status twi_plan_where(tw_plan *plan, tw_error *error)
{
    return twi_elementwise(add_step_on_bits(plan, twi_source_where), error);
}

tw_status twi_plan_bit_shift(tw_plan *plan, tw_error *error)
{
    twi_step *step = add_typed_step(plan, twi_source_bit_shift);
    twi_add_int(step, plan->call.op.bit_shift.direction == TW_DIRECTION_RIGHT);
    return twi_elementwise(step, error);
}
