#include "src/opencl/engines/engines.h"

extern const char twi_source_quantize[], twi_source_dequantize[];

/* `quantized` is the slot of the tensor that has the scales. */
static twi_step *add_conversion(tw_plan *plan, const char *source, int quantized)
{
    twi_step *step = twi_add_step(plan, source, &plan->call.out[0].desc);
    twi_define_type(step, "FROM", plan->call.in[0].desc.dtype);
    twi_add_tensor(step, TWI_INPUT);
    twi_add_scales(step, quantized);
    twi_add_zeros(step, quantized);
    twi_add_tensor(step, TWI_OUTPUT);
    return step;
}

tw_status twi_plan_quantize(tw_plan *plan, tw_error *error)
{
    const tw_dtype to = plan->call.out[0].desc.dtype;
    twi_step *step = add_conversion(plan, twi_source_quantize, TWI_OUTPUT);
    twi_define_bits(step, "TO", to);
    twi_define_division(step);
    twi_add_float(step, (float)tw_dtype_describe(to)->min);
    twi_add_float(step, (float)tw_dtype_describe(to)->max);
    return twi_elementwise(step, error);
}

tw_status twi_plan_dequantize(tw_plan *plan, tw_error *error)
{
    twi_step *step = add_conversion(plan, twi_source_dequantize, TWI_INPUT);
    twi_mark_light(step);
    twi_define_type(step, "TO", plan->call.out[0].desc.dtype);
    return twi_elementwise(step, error);
}
