#include "src/opencl/engines/engines.h"

extern const char twi_source_comparison[];

tw_status twi_plan_compare(tw_plan *plan, tw_error *error)
{
    const tw_desc *a = &plan->call.in[0].desc, *y = &plan->call.out[0].desc;
    twi_step *step = twi_add_step(plan, twi_source_comparison, y);
    twi_define_type(step, "T", a->dtype);
    twi_define(step, "QUANTIZED", twi_is_quantized(a));
    twi_add_tensor(step, TWI_INPUT);
    twi_add_tensor(step, TWI_INPUT + 1);
    for (int i = 0; twi_is_quantized(a) && i < 2; i++) {
        twi_add_scales(step, TWI_INPUT + i);
        twi_add_zeros(step, TWI_INPUT + i);
    }
    twi_add_tensor(step, TWI_OUTPUT);
    twi_add_int(step, (int)plan->call.op.code - TW_EQUAL);
    twi_add_int(step, y->dtype == TW_BOOL ? 1 : UINT8_MAX);
    return twi_elementwise(step, error);
}
