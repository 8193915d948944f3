#include "src/opencl/engines/engines.h"

extern const char twi_source_copy[], twi_source_shift[];

static twi_step *add_move(tw_plan *plan, const char *source)
{
    const tw_desc *y = &plan->call.out[0].desc;
    twi_step *step = twi_add_step(plan, source, y);
    twi_mark_light(step);
    twi_define_bits(step, "T", y->dtype);
    twi_add_tensor(step, TWI_INPUT);
    twi_add_tensor(step, TWI_OUTPUT);
    return step;
}

tw_status twi_plan_copy(tw_plan *plan, tw_error *error)
{
    return twi_elementwise(add_move(plan, twi_source_copy), error);
}

tw_status twi_plan_shift(tw_plan *plan, tw_error *error)
{
    const bool quantized = twi_is_quantized(&plan->call.in[0].desc);
    twi_step *step = add_move(plan, twi_source_shift);
    if (quantized)
        twi_add_zeros(step, TWI_INPUT);
    else
        twi_add_operand(step, (twi_operand){TWI_CONSTANTS, sizeof(float), .parameter = true});
    return twi_shift_rows(step, plan->call.op.shift.by, quantized, error);
}
