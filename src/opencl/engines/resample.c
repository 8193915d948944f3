#include "src/opencl/engines/resample.h"

enum { X, Y, X_SCALES };

bool twi_requantizes(const twi_call *call)
{
    twi_tensor y = call->out[0];
    return twi_give_dtype_of(&y, &call->in[0], NULL) != TW_OK;
}

/* Operands are scarce, so the zero points are found by their distance from the scales. Returns
 * whether they change along a vector. */
static bool add_scales(twi_step *step, int slot, bool wanted)
{
    if (!wanted) {
        twi_add_operand(step, (twi_operand){TWI_CONSTANTS, sizeof(float), .parameter = true});
        twi_add_long(step, 0);
        return false;
    }
    twi_add_quantization(step, slot);
    const twi_operand *zeros = &step->operands[--step->operand_count], *scales = zeros - 1;
    twi_add_long(step, zeros->offset - scales->offset);
    return scales->strides[step->order[0]];
}

static void add_second_output(twi_step *step)
{
    if (step->plan->call.out[1].given)
        twi_add_tensor(step, TWI_OUTPUT + 1);
    else
        twi_add_operand(step, (twi_operand){TWI_OUTPUT + 1, 1, .parameter = true});
}

twi_step *twi_add_resampling(tw_plan *plan, const char *source, uint32_t axes, bool moves,
                             bool scales)
{
    const tw_desc *y = &plan->call.out[0].desc;
    twi_step *step = twi_add_step(plan, source, y);
    (moves ? twi_define_bits : twi_define_type)(step, "T", y->dtype);
    twi_define(step, "FLOATING", !moves && tw_dtype_describe(y->dtype)->is_float);
    twi_add_tensor(step, TWI_INPUT);
    twi_add_tensor(step, TWI_OUTPUT);
    twi_order_axes(step, step->rank, &step->operands[Y]);
    int64_t tap_strides = 0;
    for (int axis = 0; axis < step->rank; axis++)
        if (axes >> axis & 1) {
            tap_strides |= axis == step->order[0] ? 0 : step->operands[X].strides[axis];
            step->operands[X].strides[axis] = 0;
        }
    twi_add_long(step, tap_strides);

    bool varying = add_scales(step, TWI_INPUT, scales);
    add_second_output(step);
    varying |= add_scales(step, TWI_OUTPUT, scales);
    twi_define(step, "SCALED", scales + varying);
    return step;
}

void twi_add_counter(twi_step *step, int axis, int64_t first, int64_t stride)
{
    twi_operand counter = {TWI_INPUT, 1, .parameter = true, .offset = first};
    counter.strides[axis] = stride;
    twi_add_operand(step, counter);
}

bool twi_shares_taps(const twi_step *step)
{
    return step->operands[X].strides[step->order[0]] == 1;
}

tw_status twi_build_resampling(twi_step *step, const char *kernel, bool vectors, tw_error *error)
{
    twi_variant *variant = &step->variant;
    if (variant->aligned) {
        variant->width = TWI_VECTOR_BYTES / step->operands[X].item_bytes;
        /* Each output costs several loads, so a few pay for finding a work-item's place. */
        twi_prefer(step, TW_KNOB_UNROLL, vectors ? 2 : 4);
        twi_prefer(step, TW_KNOB_TURNS, 1);
    }
    variant->width = vectors ? variant->width : 1;
    variant->gathered = variant->width;
    step->schedule = twi_schedule_window;
    step->kernel = (twi_kernel){.name = kernel, .buffers = TWI_RESAMPLE_BUFFERS};
    return twi_build_step(step, 0, error);
}
