#include <string.h>

#include "src/opencl/engines/shared.h"

/* Scratch memory is the last operand. */
enum { X, Y, PARAMETERS };

enum {
    PAIR_BYTES = 2 * sizeof(float),
    BLOCK = 32, /* terms, or parts, that a lane adds plainly: this bounds the rounding */
    FAN = 16,   /* sums that a group's lanes are first folded into */
    LONGEST_PART = 1 << 30,
    LEAST_TURNS = 4,    /* of the usual parts in one of a split row: a split costs launches */
    GROUPS_PER_UNIT = 8 /* that keep a compute unit busy */
};

static tw_box whole_box(const twi_step *step)
{
    tw_box box = {0};
    for (int axis = 0; axis < step->rank; axis++)
        box.end[axis] = step->shape[axis];
    return box;
}

static int stage(const twi_step *step, twi_launch launches[])
{
    twi_deal_walk(&launches->walk, step->row.deal);
    const int count = step->row.deal.parts > 1 ? step->row.passes + 1 : 1;
    launches->staged = true;
    for (int i = count - 1; i >= 0; i--) {
        launches[i] = launches[0];
        launches[i].stage = step->row.passes - (count - 1 - i);
    }
    return count;
}

/* A walk over the whole of each row that the window touches, to write the window's columns. */
static void lay_window(const twi_step *step, const tw_box *window, twi_launch *launch)
{
    const uint32_t split = twi_split_axes(&step->plan->call, false);
    tw_box rows = whole_box(step);
    for (int i = step->row.rank; i < step->rank; i++) {
        const int axis = step->order[i];
        if (split >> axis & 1) {
            rows.begin[axis] = window->begin[axis];
            rows.end[axis] = window->end[axis];
        }
    }
    twi_lay_walk(step, &rows, step->row.rank, launch);
    if (split >> step->order[0] & 1) {
        launch->walk.begin = window->begin[step->order[0]];
        launch->walk.end = window->end[step->order[0]];
    }
}

static int schedule_map(const twi_step *step, const tw_box *window, bool in_place,
                        twi_launch launches[])
{
    (void)in_place;
    struct walk *walk = &launches->walk;
    lay_window(step, window, launches);
    if (!step->held.cl || walk->end - walk->begin < walk->length)
        return stage(step, launches);
    launches->kernel = &step->held;
    twi_deal_walk(walk, step->row.held_deal);
    return 1;
}

static int schedule_fold(const twi_step *step, const tw_box *window, bool in_place,
                         twi_launch launches[])
{
    (void)in_place;
    const tw_box all = whole_box(step);
    twi_lay_walk(step, &all, step->row.rank, launches);
    struct walk *walk = &launches->walk;
    walk->end = step->row.columns;
    if (step->row.windowed) {
        walk->first_row = window->begin[0];
        walk->rows = window->end[0] - window->begin[0];
        walk->begin = window->begin[1];
        walk->end = window->end[1];
    }
    return stage(step, launches);
}

/* Where rows lie side by side and there are enough of them, each lane takes its own, so that
 * neighbouring lanes read neighbouring elements. */
static bool lie_side_by_side(const twi_step *step, const struct walk *walk)
{
    const int64_t units = step->plan->context->device.info.compute_units;
    return step->order[0] != step->rank - 1 && walk->rows > units * step->variant.group &&
           walk->operand[X].stride[walk->row_axes] == 1;
}

/* Rows are split only if there are too few of them to fill the device, or for 32-bit columns. */
static twi_deal deal_rows(const twi_step *step, const struct walk *walk)
{
    const twi_variant *variant = &step->variant;
    /* Lanes share a run, not a row: more of them than a run has vectors would idle. */
    const int lanes_log2 =
        lie_side_by_side(step, walk) ? 0 : twi_lanes_log2(variant, walk->shape[0], variant->unroll);
    const int64_t tile = twi_tile(variant, lanes_log2);
    const int64_t units = step->plan->context->device.info.compute_units;
    int64_t parts =
        twi_ceil_div(units * GROUPS_PER_UNIT * variant->group >> lanes_log2, walk->rows);
    parts = twi_min(parts, walk->length / (tile * variant->turns * LEAST_TURNS));
    parts = twi_min(parts, BLOCK << lanes_log2);
    parts = twi_max(parts, twi_ceil_div(walk->length, LONGEST_PART));
    if (parts < 2)
        return (twi_deal){lanes_log2, 1, twi_round_up(walk->length, tile)};
    const int64_t part_length = twi_round_up(twi_ceil_div(walk->length, parts), tile);
    return (twi_deal){lanes_log2, twi_ceil_div(walk->length, part_length), part_length};
}

static struct walk whole_walk(const twi_step *step)
{
    const tw_box all = whole_box(step);
    twi_launch launch;
    twi_lay_walk(step, &all, step->row.rank, &launch);
    return launch.walk;
}

static tw_status build(twi_step *step, cl_long result_stride, tw_error *error)
{
    twi_operand *scratch = &step->operands[step->operand_count];
    twi_add_operand(step, (twi_operand){TWI_SCRATCH, PAIR_BYTES, .parameter = true});
    twi_define(step, "BLOCK_TURNS", BLOCK / step->variant.unroll);
    twi_define(step, "FAN", FAN);
    step->kernel = (twi_kernel){.name = "row", .buffers = step->operand_count};
    TWI_TRY(twi_build_step(step, 2, error));

    const struct walk walk = whole_walk(step);
    step->row.deal = deal_rows(step, &walk);
    if (step->row.deal.parts > 1) {
        const int64_t pairs = walk.rows * (1 + step->row.passes) * step->row.deal.parts;
        scratch->offset = twi_take_scratch(step->plan, pairs, PAIR_BYTES).offset;
    }
    const twi_scalar stride = {sizeof(cl_long), TW_S64, .value.as_long = result_stride};
    return twi_fix_argument(&step->kernel, 2 + step->operand_count, stride, error);
}

/* A row's axes and then the others, each as x has them in memory. */
static void order_row_first(twi_step *step, uint32_t axes)
{
    twi_order_axes(step, step->rank, &step->operands[X]);
    int others[TW_MAX_RANK], other_count = 0;
    for (int i = 0; i < step->rank; i++) {
        const int axis = step->order[i];
        if (axes >> axis & 1)
            step->order[step->row.rank++] = axis;
        else
            others[other_count++] = axis;
    }
    memcpy(step->order + step->row.rank, others, (size_t)other_count * sizeof *others);
}

/* Whether so many operands from `first` on all have this stride along a run. */
static bool all_step_by(const twi_step *step, int first, int count, int64_t stride)
{
    for (int i = first; i < first + count; i++)
        if (step->operands[i].strides[step->order[0]] != stride)
            return false;
    return true;
}

/* With two parameters to convert, a row of 16-bit elements is bound by instructions. Half as many
 * lanes spend half as many on finding their places and on folding: an H200 is an eighth faster. */
static void hold_more(twi_step *step)
{
    step->variant.held *= 2;
    twi_prefer(step, TW_KNOB_GROUP, step->variant.group / 2);
}

tw_status twi_map_rows(twi_step *step, uint32_t axes, int passes, int parameters, tw_error *error)
{
    twi_variant *variant = &step->variant;
    order_row_first(step, axes);
    step->row.passes = passes;
    step->schedule = schedule_map;
    const bool uniform =
        variant->tuned && parameters && all_step_by(step, PARAMETERS, parameters, 0);
    if (uniform)
        twi_define(step, "UNIFORM", 1);
    if (variant->held && !uniform && parameters > 1 && step->operands[X].item_bytes == 2)
        hold_more(step);
    if (variant->held)
        twi_define(step, "HELD", variant->held);
    TWI_TRY(build(step, 0, error));

    const struct walk walk = whole_walk(step);
    if (walk.row_axes > 1 || walk.length > (int64_t)variant->held * variant->group ||
        !all_step_by(step, X, PARAMETERS + (uniform ? 0 : parameters), 1))
        return TW_OK;
    step->row.held_deal = (twi_deal){
        twi_lanes_log2(variant, walk.length, variant->held / variant->width), 1, walk.length};
    step->held = (twi_kernel){.name = "held_row", .buffers = step->operand_count - 1};
    return twi_make_kernel(step, &step->held, error);
}

twi_operand twi_column_of(const twi_step *step, int row_rank, twi_operand matrix, int column)
{
    twi_operand operand = {matrix.slot, matrix.item_bytes, .parameter = true,
                           .offset = matrix.offset + column * matrix.strides[1]};
    int64_t rows = 1;
    for (int axis = step->rank - row_rank - 1; axis >= 0; axis--) {
        if (step->shape[axis] > 1)
            operand.strides[axis] = rows * matrix.strides[0];
        rows *= step->shape[axis];
    }
    return operand;
}

tw_status twi_fold_rows(twi_step *step, int row_rank, int passes, twi_results results,
                        tw_error *error)
{
    step->row.rank = row_rank;
    step->row.passes = passes;
    step->row.columns = results.columns;
    step->row.windowed = results.windowed;
    step->schedule = schedule_fold;
    twi_add_operand(step, twi_column_of(step, row_rank, results.matrix, 0));
    twi_order_axes(step, row_rank, &step->operands[X]);
    return build(step, results.matrix.strides[1], error);
}
