#include "src/opencl/engines/shared.h"

enum { ALIGNED_VECTOR_BYTES = 16 };

tw_status twi_build_step(twi_step *step, tw_error *error)
{
    twi_variant *variant = &step->variant;
    for (int i = 0; variant->aligned && i < step->operand_count; i++) {
        const twi_operand *operand = &step->operands[i];
        if (!operand->parameter)
            variant->width =
                (int)twi_min(variant->width, ALIGNED_VECTOR_BYTES / operand->item_bytes);
    }
    twi_define(step, "WIDTH", variant->width);
    twi_define(step, "UNROLL", variant->unroll);
    twi_define(step, "GROUP", variant->group);
    twi_define(step, "ALIGNED", variant->aligned);
    twi_define(step, "SM", variant->aligned ? step->plan->context->device.nvidia_sm : 0);
    twi_define(step, "WALK_OPERANDS", step->operand_count);
    return twi_program_get(step->plan->context, step->source, step->options, &step->program, error);
}

tw_status twi_make_kernel(const twi_step *step, twi_kernel *kernel, int engine_arguments,
                          tw_error *error)
{
    cl_int code = CL_SUCCESS;
    kernel->cl = clCreateKernel(step->program->cl, kernel->name, &code);
    TWI_TRY(twi_cl(code, "clCreateKernel", error));
    size_t most = 0;
    TWI_TRY(TWI_CL(error, clGetKernelWorkGroupInfo, kernel->cl, step->plan->context->device.id,
                   CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL));
    if (most < (size_t)step->variant.group)
        return twi_unsupported(error,
                               "variant %s needs work-groups of %d; the device allows %zu for %s",
                               step->variant.name, step->variant.group, most, kernel->name);
    const int first = 1 + kernel->buffers + engine_arguments;
    for (int i = 0; i < step->scalar_count; i++)
        TWI_TRY(TWI_CL(error, clSetKernelArg, kernel->cl, first + i, step->scalars[i].size,
                       &step->scalars[i].value));
    return TW_OK;
}
