#include "src/opencl/step.h"

#include <stdlib.h>
#include <string.h>

/* Each array in scratch memory or among the constants starts aligned for any vector. */
enum { ALIGNMENT = 64, ALIGNED_FLOATS = ALIGNMENT / sizeof(float) };

twi_step *twi_add_step(tw_plan *plan, const char *source, const tw_desc *domain)
{
    twi_step *step = &plan->steps[plan->step_count++];
    *step =
        (twi_step){.plan = plan, .source = source, .rank = domain->rank, .variant = plan->variant};
    memcpy(step->shape, domain->shape, sizeof step->shape);
    return step;
}

void twi_define_type(twi_step *step, const char *macro, tw_dtype dtype)
{
    const tw_dtype stored = dtype == TW_BOOL ? TW_U8 : tw_dtype_describe(dtype)->storage;
    twi_append(step->options, sizeof step->options, " -D%s=%s", macro,
               tw_dtype_describe(stored)->name);
}

void twi_define_bits(twi_step *step, const char *macro, tw_dtype dtype)
{
    static const tw_dtype of_size[] = {[1] = TW_U8, [2] = TW_U16, [4] = TW_U32, [8] = TW_S64};
    twi_define_type(step, macro, of_size[tw_dtype_describe(dtype)->bytes]);
}

void twi_define(twi_step *step, const char *macro, int value)
{
    twi_append(step->options, sizeof step->options, " -D%s=%d", macro, value);
}

void twi_define_division(twi_step *step)
{
    if (step->variant.tuned && step->plan->context->device.info.exact_division)
        twi_append(step->options, sizeof step->options,
                   " -DEXACT_DIVISION=1 -cl-fp32-correctly-rounded-divide-sqrt");
}

void twi_define_no_subnormals(twi_step *step)
{
    twi_append(step->options, sizeof step->options, " -cl-denorms-are-zero");
}

/* It has no set-up worth spreading over many vectors, and a GPU's memory is some 5% faster when
 * each group takes one short stretch of it. */
void twi_mark_light(twi_step *step)
{
    if (!step->variant.aligned)
        return;
    twi_prefer(step, TW_KNOB_UNROLL, 2);
    twi_prefer(step, TW_KNOB_TURNS, 1);
}

void twi_add_operand(twi_step *step, twi_operand operand)
{
    step->operands[step->operand_count++] = operand;
}

void twi_add_tensor(twi_step *step, int slot)
{
    const tw_desc *desc = &twi_slot_tensor(&step->plan->call, slot)->desc;
    twi_operand operand = {slot, (int)twi_item_bytes(desc), .offset = desc->offset};
    for (int axis = 0; axis < desc->rank; axis++)
        if (desc->shape[axis] > 1)
            operand.strides[step->rank - desc->rank + axis] = desc->strides[axis];
    twi_add_operand(step, operand);
}

static int64_t quant_count(const tw_desc *desc)
{
    return desc->quant.per_axis ? desc->quant.count : 1;
}

/* A tensor's zero points follow its scales. */
static int64_t zeros_distance(const tw_desc *desc)
{
    return twi_round_up(quant_count(desc), ALIGNED_FLOATS);
}

int64_t twi_place_constants(tw_plan *plan, int slot, bool zeros)
{
    const tw_desc *desc = &twi_slot_tensor(&plan->call, slot)->desc;
    if (!plan->constants_at[slot]) {
        plan->constants_at[slot] = plan->constant_count + 1;
        plan->constant_count += 2 * zeros_distance(desc);
    }
    return plan->constants_at[slot] - 1 + zeros * zeros_distance(desc);
}

static void add_constants(twi_step *step, int slot, bool zeros)
{
    const tw_desc *desc = &twi_slot_tensor(&step->plan->call, slot)->desc;
    twi_operand operand = {TWI_CONSTANTS, sizeof(float), .parameter = true,
                           .offset = twi_place_constants(step->plan, slot, zeros)};
    if (quant_count(desc) > 1)
        operand.strides[step->rank - desc->rank + twi_quant_axis(desc)] = 1;
    twi_add_operand(step, operand);
}

void twi_add_scales(twi_step *step, int slot)
{
    add_constants(step, slot, false);
}

void twi_add_zeros(twi_step *step, int slot)
{
    add_constants(step, slot, true);
}

void twi_add_quantization(twi_step *step, int slot)
{
    if (!twi_is_quantized(&twi_slot_tensor(&step->plan->call, slot)->desc))
        return;
    twi_add_scales(step, slot);
    twi_add_zeros(step, slot);
}

float *twi_take_table(tw_plan *plan, int64_t count)
{
    plan->table_count = plan->constant_count = twi_round_up(count, ALIGNED_FLOATS);
    plan->constant_values = calloc((size_t)plan->table_count, sizeof(float));
    return plan->constant_values;
}

tw_status twi_upload_constants(tw_plan *plan, tw_error *error)
{
    if (!plan->constant_count)
        return TW_OK;
    float *all = realloc(plan->constant_values, (size_t)plan->constant_count * sizeof *all);
    if (!all)
        return twi_no_memory(error);
    plan->constant_values = NULL;
    memset(all + plan->table_count, 0,
           (size_t)(plan->constant_count - plan->table_count) * sizeof *all);
    for (int slot = 0; slot < TWI_SCRATCH; slot++) {
        if (!plan->constants_at[slot])
            continue;
        const tw_desc *desc = &twi_slot_tensor(&plan->call, slot)->desc;
        const tw_quant *quant = &desc->quant;
        float *scales = all + plan->constants_at[slot] - 1, *zeros = scales + zeros_distance(desc);
        for (int64_t i = 0; i < quant_count(desc); i++) {
            scales[i] = quant->per_axis ? quant->scales[i] : quant->scale;
            zeros[i] = (float)(quant->per_axis ? quant->zeros[i] : quant->zero);
        }
    }
    cl_int code = CL_SUCCESS;
    if (!plan->dry)
        plan->constants = clCreateBuffer(plan->context->cl, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                         (size_t)plan->constant_count * sizeof *all, all, &code);
    if (plan->context->watch)
        plan->constant_values = all;
    else
        free(all);
    return twi_cl(code, "clCreateBuffer", error);
}

void twi_add_int(twi_step *step, int32_t value)
{
    step->scalars[step->scalar_count++] =
        (twi_scalar){sizeof(cl_int), TW_S32, .value.as_int = value};
}

void twi_add_long(twi_step *step, int64_t value)
{
    step->scalars[step->scalar_count++] =
        (twi_scalar){sizeof(cl_long), TW_S64, .value.as_long = value};
}

void twi_add_float(twi_step *step, float value)
{
    step->scalars[step->scalar_count++] =
        (twi_scalar){sizeof(cl_float), TW_F32, .value.as_float = value};
}

tw_status twi_fix_argument(twi_kernel *kernel, int index, twi_scalar scalar, tw_error *error)
{
    kernel->fixed[index] = scalar;
    if (kernel->fixed_end <= index)
        kernel->fixed_end = index + 1;
    return TWI_CL(error, clSetKernelArg, kernel->cl, index, scalar.size, &scalar.value);
}

twi_operand twi_take_scratch(tw_plan *plan, int64_t count, int item_bytes)
{
    const twi_operand operand = {TWI_SCRATCH, item_bytes,
                                 .offset = (int64_t)plan->scratch_bytes / item_bytes};
    plan->scratch_bytes += (size_t)twi_round_up(count * item_bytes, ALIGNMENT);
    return operand;
}
