#include "src/opencl/engines/engines.h"

extern const char twi_source_magnitude_phase[];

tw_status twi_plan_magnitude_phase(tw_plan *plan, tw_error *error)
{
    const twi_call *call = &plan->call;
    twi_step *step = twi_add_step(plan, twi_source_magnitude_phase, &call->in[0].desc);
    twi_define_type(step, "T", call->in[0].desc.dtype);
    twi_define(step, "WITH_MAGNITUDE", call->out[0].given);
    twi_define(step, "WITH_PHASE", call->out[1].given);
    twi_define_no_subnormals(step);
    twi_add_tensor(step, TWI_INPUT);
    twi_add_tensor(step, TWI_INPUT + 1);
    for (int i = 0; i < 2; i++)
        if (call->out[i].given)
            twi_add_tensor(step, TWI_OUTPUT + i);
    twi_add_int(step, call->op.magnitude_phase.norm == TW_NORM_L1);
    twi_add_int(step, call->op.magnitude_phase.angle == TW_ANGLE_UNSIGNED);
    return twi_elementwise(step, error);
}
