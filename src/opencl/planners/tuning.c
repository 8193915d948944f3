#include "src/opencl/planners/tuning.h"

/* Up to here every step of 16 bits is finite, and the scale's reciprocal is normal. */
#define MODEST_SCALE 0x1p111f

void twi_mark_busy(twi_step *step)
{
    if (!step->variant.aligned)
        return;
    twi_prefer(step, TW_KNOB_UNROLL, 2);
    twi_prefer(step, TW_KNOB_TURNS, 4);
}

static bool has_modest_scales(const tw_desc *desc)
{
    const tw_quant *quant = &desc->quant;
    bool modest = quant->per_axis || quant->scale <= MODEST_SCALE;
    for (int64_t i = 0; quant->per_axis && i < quant->count; i++)
        modest &= quant->scales[i] <= MODEST_SCALE;
    return modest;
}

/* Only a GPU gains enough to be worth a second build. */
void twi_define_modest_scales(twi_step *step)
{
    bool modest = step->variant.aligned;
    for (int slot = 0; slot < TWI_SCRATCH; slot++) {
        const twi_tensor *tensor = twi_slot_tensor(&step->plan->call, slot);
        if (tensor->given && twi_is_quantized(&tensor->desc))
            modest &= has_modest_scales(&tensor->desc);
    }
    twi_define(step, "MODEST", modest);
}
