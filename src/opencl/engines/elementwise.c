#include "src/opencl/engines/shared.h"

int twi_schedule_window(const twi_step *step, const tw_box *window, bool in_place,
                        twi_launch launches[])
{
    (void)in_place;
    twi_lay_walk(step, window, 0, launches);
    twi_deal_walk(&launches->walk, twi_usual_deal(&step->variant, launches->walk.length));
    return 1;
}

static bool parameters_are_uniform(const twi_step *step)
{
    bool any = false;
    for (int i = 0; i < step->operand_count; i++) {
        const twi_operand *operand = &step->operands[i];
        if (operand->parameter && operand->strides[step->order[0]])
            return false;
        any |= operand->parameter;
    }
    return any;
}

tw_status twi_elementwise(twi_step *step, tw_error *error)
{
    const twi_operand *output = step->operands;
    while (output->slot < TWI_OUTPUT || output->parameter)
        output++;
    twi_order_axes(step, step->rank, output);
    if (step->variant.tuned && parameters_are_uniform(step))
        twi_define(step, "UNIFORM", 1);
    twi_allow_streaming(step, output->item_bytes);
    step->schedule = twi_schedule_window;
    step->kernel = (twi_kernel){.name = "elementwise", .buffers = step->operand_count};
    return twi_build_step(step, 0, error);
}
