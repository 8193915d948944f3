/* lrn, which reads the channels beside an element's own and so has a kernel of its own. */
#include "src/opencl/engines/shared.h"
#include "src/ops/normalization.h"

extern const char twi_source_lrn[];

enum { X, Y, BUFFERS };

/* The operand that counts channels keeps their axis from merging with another. */
static void keep_runs_within_channels(twi_step *step)
{
    twi_add_operand(step,
                    (twi_operand){TWI_INPUT, .parameter = true, .strides[TWI_CHANNEL_AXIS] = 1});
    twi_order_axes(step, step->rank, &step->operands[Y]);
    if (step->order[0] == TWI_CHANNEL_AXIS) {
        step->order[0] = step->order[1];
        step->order[1] = TWI_CHANNEL_AXIS;
    }
}

tw_status twi_plan_lrn(tw_plan *plan, tw_error *error)
{
    const tw_lrn_attrs *attrs = &plan->call.op.lrn;
    const tw_desc *x = &plan->call.in[0].desc;
    twi_step *step = twi_add_step(plan, twi_source_lrn, x);
    twi_define_type(step, "T", x->dtype);
    twi_add_tensor(step, TWI_INPUT);
    twi_add_tensor(step, TWI_OUTPUT);
    keep_runs_within_channels(step);
    twi_add_long(step, step->operands[X].strides[TWI_CHANNEL_AXIS]);
    twi_add_long(step, x->shape[TWI_CHANNEL_AXIS] - 1);
    twi_add_long(step, (attrs->size - 1) / 2);
    twi_add_long(step, attrs->size / 2);
    twi_add_float(step, attrs->bias);
    twi_add_float(step, (float)(attrs->alpha / (double)attrs->size));
    twi_add_float(step, attrs->beta);
    step->schedule = twi_schedule_window;
    step->kernel = (twi_kernel){.name = "lrn", .buffers = BUFFERS};
    return twi_build_step(step, 0, error);
}
