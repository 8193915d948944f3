/* What the engines share: building a step's kernels, and laying out their walks. */
#ifndef TWI_ENGINES_SHARED_H
#define TWI_ENGINES_SHARED_H

#include "src/opencl/engines/engines.h"

/* For a kernel that uses STREAM, and writes an item for each index of the step's shape. */
void twi_allow_streaming(twi_step *step, int item_bytes);

/* The variant's, or less where a vector is 16 bytes of the widest operand. */
int twi_vector_width(const twi_step *step);

/* Settles the step's vector width and group size, builds its program, and makes the kernel that
 * `step->kernel` names. The step's scalars become its last arguments, after `engine_arguments` that
 * the engine sets itself. */
tw_status twi_build_step(twi_step *step, int engine_arguments, tw_error *error);

/* One more kernel of that program, with no arguments of the engine's. */
tw_status twi_make_kernel(const twi_step *step, twi_kernel *kernel, tw_error *error);

/* Orders the step's axes from the last to the first. Then the first `count` of that order are
 * sorted by this operand's strides, with axes of length 1 outermost. */
void twi_order_axes(twi_step *step, int count, const twi_operand *by);

/* A walk over a box of the step's shape, whose rows are the first `row_rank` axes of its order; for
 * 0, they are as many as can be merged into one. All of a row's columns are to be written. */
void twi_lay_walk(const twi_step *step, const tw_box *box, int row_rank, twi_launch *launch);

/* All of the step's shape, and such a walk over that. */
tw_box twi_step_box(const twi_step *step);
struct walk twi_whole_walk(const twi_step *step, int row_rank);

/* Whether every row of the walk starts at a multiple of `width` in this operand, if it is taken
 * from that column on. */
bool twi_rows_start_aligned(const struct walk *walk, int operand, int64_t column, int64_t width);

/* A walk over the whole of each row that the window touches, to write the window's columns. */
void twi_lay_rows(const twi_step *step, const tw_box *window, twi_launch *launch);

/* The fewest lanes, up to a group, that cover `length` with so many vectors each. */
int twi_lanes_log2(const twi_variant *variant, int64_t length, int vectors);

/* Parts that each take the variant's usual number of turns. */
twi_deal twi_usual_deal(const twi_variant *variant, int64_t length);

/* Whether each operand either stands still along a row, or starts every row at an aligned vector.
 */
bool twi_lies_in_vectors(const twi_step *step);

/* One launch over the window, in the usual parts. */
twi_schedule twi_schedule_window;

static inline void twi_deal_walk(struct walk *walk, twi_deal deal)
{
    walk->lanes_log2 = deal.lanes_log2;
    walk->parts = deal.parts;
    walk->part_length = deal.part_length;
}

/* The columns that a row's lanes cover in one turn of their loop. */
static inline int64_t twi_tile(const twi_variant *variant, int lanes_log2)
{
    return (int64_t)(variant->width * variant->unroll) << lanes_log2;
}

#endif
