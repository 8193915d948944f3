/* What planners describe a step with. Operands and scalars are added in the kernel's order. */
#ifndef TWI_STEP_H
#define TWI_STEP_H

#include "src/opencl/knobs.h"

/* A step that visits each index of this descriptor's shape. `source` is an embedded kernel. */
twi_step *twi_add_step(tw_plan *plan, const char *source, const tw_desc *domain);

/* Defines a macro as the kernels' name for a type; for `bits`, an unsigned one of its size. */
void twi_define_type(twi_step *step, const char *macro, tw_dtype dtype);
void twi_define_bits(twi_step *step, const char *macro, tw_dtype dtype);
void twi_define(twi_step *step, const char *macro, int value);
/* For a kernel that uses kernels/common/divide.cl. */
void twi_define_division(twi_step *step);
/* For a kernel in which none can arise, so that the compiler need not care for them. */
void twi_define_no_subnormals(twi_step *step);

/* For a kernel that does little but move its bytes. */
void twi_mark_light(twi_step *step);

void twi_add_operand(twi_step *step, twi_operand operand);
/* The tensor in a slot, broadcast to the step's shape. */
void twi_add_tensor(twi_step *step, int slot);
/* Its scales, or its zero points, as a parameter of type f32. */
void twi_add_scales(twi_step *step, int slot);
void twi_add_zeros(twi_step *step, int slot);
/* Both, for kernels/common/quantized.cl; nothing unless the tensor is quantized. */
void twi_add_quantization(twi_step *step, int slot);
/* Where they will start among the plan's constants, for an engine that indexes them itself. */
int64_t twi_place_constants(tw_plan *plan, int slot, bool zeros);

void twi_add_int(twi_step *step, int32_t value);
void twi_add_long(twi_step *step, int64_t value);
void twi_add_float(twi_step *step, float value);

/* Room for `count` items in the plan's scratch memory, as an operand with no strides yet. */
twi_operand twi_take_scratch(tw_plan *plan, int64_t count, int item_bytes);

/* Room for `count` floats at the start of the plan's constants, for the planner to fill before it
 * adds any scales. They start as 0. NULL if there is no memory. */
float *twi_take_table(tw_plan *plan, int64_t count);

/* Makes the buffer of the table, and of the scales and zero points that the steps asked for. */
tw_status twi_upload_constants(tw_plan *plan, tw_error *error);

/* Sets an argument that no run changes. It is kept too, as OpenCL cannot be asked for it and a
 * watcher must be told. */
tw_status twi_fix_argument(twi_kernel *kernel, int index, twi_scalar scalar, tw_error *error);

static inline int64_t twi_ceil_div(int64_t a, int64_t b)
{
    return a / b + (a % b != 0);
}

static inline int64_t twi_round_up(int64_t a, int64_t b)
{
    return twi_ceil_div(a, b) * b;
}

static inline int64_t twi_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t twi_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

#endif
