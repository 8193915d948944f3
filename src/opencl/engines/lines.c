#include "src/opencl/engines/lines.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ALIGNED = 8, /* elements: each has a state of its own, in registers */
    MOST_REPEATED = 4,
    SHORT_RUN = 16
};

/* An output that lacks the lines' axes was added as if it lacked the first ones. */
static void skip_axes(const twi_step *step, twi_operand *operand, uint32_t axes)
{
    int from = __builtin_popcount(axes);
    for (int axis = 0; axis < step->rank; axis++)
        operand->strides[axis] = axes >> axis & 1 ? 0 : operand->strides[from++];
}

static void define_element(twi_step *step, const char *macro, tw_dtype dtype, bool real)
{
    if (real && tw_dtype_describe(dtype)->is_float)
        twi_define_type(step, macro, dtype);
    else
        twi_define_bits(step, macro, dtype);
}

/* A device with no vectors gains nothing from wide ones, and its compiler repeats the code for each
 * element: with 16, Rusticl takes a minute to build a fold. */
static int width_for(const twi_step *step, int item_bytes)
{
    if (step->variant.aligned)
        return (int)twi_min(MOST_ALIGNED, TWI_VECTOR_BYTES / item_bytes);
    return step->plan->context->device.native_floats == 1
               ? (int)twi_min(step->variant.width, MOST_REPEATED)
               : step->variant.width;
}

twi_step *twi_add_lines(tw_plan *plan, const char *source, uint32_t axes, bool real)
{
    return twi_add_lines_of(plan, source, TWI_INPUT, axes, real);
}

twi_step *twi_add_lines_of(tw_plan *plan, const char *source, int slot, uint32_t axes, bool real)
{
    enum { Y = 1, Y_SCALE = 6, Y_ZERO };
    const tw_desc *x = &twi_slot_tensor(&plan->call, slot)->desc, *y = &plan->call.out[0].desc;
    twi_step *step = twi_add_step(plan, source, x);
    define_element(step, "T", x->dtype, real);
    define_element(step, "TO", y->dtype, real);
    twi_define(step, "QUANTIZED", twi_is_quantized(x) + twi_is_quantized(y));
    twi_add_int(step, twi_is_quantized(x) ? (int32_t)-tw_dtype_describe(x->dtype)->min : 0);

    twi_add_tensor(step, slot);
    twi_add_tensor(step, TWI_OUTPUT);
    step->operands[Y].parameter = true; /* so that x alone decides the width */
    for (int level = 0; level < 2; level++)
        twi_add_operand(step, (twi_operand){TWI_SCRATCH, 1, .parameter = true});
    twi_add_quantization(step, slot);
    twi_add_quantization(step, TWI_OUTPUT);
    if (!twi_is_quantized(x))
        twi_add_operand(step, (twi_operand){TWI_CONSTANTS, sizeof(float), .parameter = true});
    for (int i = 0; y->rank < x->rank && i < step->operand_count; i++)
        if (i == Y || i == Y_SCALE || i == Y_ZERO)
            skip_axes(step, &step->operands[i], axes);

    step->variant.width = step->variant.gathered = width_for(step, (int)twi_item_bytes(x));
    return step;
}

void twi_order_lines(twi_step *step, uint32_t axes)
{
    int by_stride[TW_MAX_RANK];
    twi_order_axes(step, step->rank, &step->operands[0]);
    memcpy(by_stride, step->order, sizeof by_stride);
    int inside = 0, outside = __builtin_popcount(axes);
    for (int i = 0; i < step->rank; i++)
        step->order[axes >> by_stride[i] & 1 ? inside++ : outside++] = by_stride[i];
}

void twi_lay_lines(const twi_step *step, uint32_t axes, const tw_box *window, twi_launch *launch)
{
    const bool kept = twi_first_output(&step->plan->call)->desc.rank == step->rank;
    tw_box box = {0};
    for (int axis = 0, of_output = 0; axis < step->rank; axis++) {
        const bool in_line = axes >> axis & 1;
        box.begin[axis] = in_line || !window ? 0 : window->begin[of_output];
        box.end[axis] = in_line || !window ? step->shape[axis] : window->end[of_output];
        of_output += kept || !in_line;
    }
    twi_lay_walk(step, &box, __builtin_popcount(axes), launch);
}

bool twi_goes_across(const struct walk *walk)
{
    if (!walk->length || walk->rank == walk->row_axes)
        return false;
    const int64_t *strides = walk->operand[0].stride, run = walk->shape[0];
    return strides[walk->row_axes] < llabs(strides[0]) ||
           run < twi_min(SHORT_RUN, walk->shape[walk->row_axes]);
}

static void bring_to_front(int64_t numbers[], int64_t at)
{
    const int64_t number = numbers[at];
    memmove(numbers + 1, numbers, (size_t)at * sizeof *numbers);
    numbers[0] = number;
}

void twi_turn_across(struct walk *walk)
{
    /* A window may leave a single line. */
    if (walk->rank == walk->row_axes)
        walk->shape[walk->rank++] = 1;
    bring_to_front(walk->shape, walk->row_axes);
    for (int i = 0; i < WALK_OPERANDS; i++)
        bring_to_front(walk->operand[i].stride, walk->row_axes);
    walk->rows /= walk->shape[0];
}
