#include "src/opencl/engines/shared.h"

enum { MOST_GATHERED = 8 };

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

bool twi_lies_in_vectors(const twi_step *step)
{
    const struct walk walk = twi_whole_walk(step, 0);
    bool all = true;
    for (int i = 0; i < step->operand_count; i++) {
        const int64_t stride = walk.operand[i].stride[0];
        all &=
            !stride || (stride == 1 && twi_rows_start_aligned(&walk, i, 0, twi_vector_width(step)));
    }
    return all;
}

/* Groups that take one turn keep the memory's traffic closest to its order, but a second pays for
 * finding a place among rows. Gathering a whole vector at once takes more registers, so it is only
 * for layouts that need it. */
static void fit_to_gpu(twi_step *step)
{
    twi_prefer(step, TW_KNOB_TURNS, twi_whole_walk(step, 0).rows > 1 ? 2 : 1);
    if (!twi_lies_in_vectors(step))
        step->variant.gathered = (int)twi_min(twi_vector_width(step), MOST_GATHERED);
}

tw_status twi_elementwise(twi_step *step, tw_error *error)
{
    const twi_operand *output = step->operands;
    while (output->slot < TWI_OUTPUT || output->parameter)
        output++;
    twi_order_axes(step, step->rank, output);
    if (step->variant.tuned && parameters_are_uniform(step))
        twi_define(step, "UNIFORM", 1);
    if (step->variant.aligned)
        fit_to_gpu(step);
    twi_allow_streaming(step, output->item_bytes);
    step->schedule = twi_schedule_window;
    step->kernel = (twi_kernel){.name = "elementwise", .buffers = step->operand_count};
    return twi_build_step(step, 0, error);
}
