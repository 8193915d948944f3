#include <string.h>

#include "src/opencl/engines/shared.h"

/* Scratch memory is the last operand. */
enum { X, Y, PARAMETERS };

enum {
    PAIR_BYTES = 2 * sizeof(float),
    SUMMARY_PAIRS = 4, /* for each part of a split row */
    BLOCK = 32,        /* terms, or parts, that a lane adds plainly: this bounds the rounding */
    FAN = 16,          /* sums that a group's lanes are first folded into */
    LONGEST_PART = 1 << 30,
    LEAST_TURNS = 4,    /* of the usual parts in one of a split row: a split costs launches */
    GROUPS_PER_UNIT = 8 /* that keep a compute unit busy */
};

enum {
    MOST_HOLDERS = 256, /* a larger group leaves a unit too few others to overlap with */
    KEPT_PARTS = 8      /* that a lane folds, at most */
};

/* Groups that keep so many bytes of a row. Any device has room for the first. Each size is the most
 * that lets some number of groups share a compute unit of sm_90, so that one loads while another
 * folds. No lane has more than BLOCK vectors. */
static const struct keepers {
    int group, bytes;
} keepers[] = {{64, 28000}, {128, 56000}, {256, 75000}, {256, 112000}, {512, 224000}};

enum { SPLIT_KEEPERS = 2 };

static int stage(const twi_step *step, twi_launch launches[])
{
    twi_deal_walk(&launches->walk, step->row.deal);
    if (step->row.deal.parts == 1)
        return 1;
    launches[1] = launches[0];
    launches[1].kernel = &step->held;
    return 2;
}

/* A walk over the whole of each row that the window touches, to write the window's columns. */
static void lay_window(const twi_step *step, const tw_box *window, twi_launch *launch)
{
    const uint32_t split = twi_split_axes(&step->plan->call, false);
    tw_box rows = twi_step_box(step);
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
    const struct walk *walk = &launches->walk;
    lay_window(step, window, launches);
    if (step->row.holds && walk->end - walk->begin == walk->length)
        launches->kernel = &step->held;
    return stage(step, launches);
}

static int schedule_fold(const twi_step *step, const tw_box *window, bool in_place,
                         twi_launch launches[])
{
    (void)in_place;
    const tw_box all = twi_step_box(step);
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

/* Folding across lanes takes additions too. */
static int block_of(const twi_variant *variant)
{
    return variant->group > 1 ? BLOCK / 2 : BLOCK;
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
    parts = twi_min(parts, twi_max(BLOCK, block_of(variant) << lanes_log2));
    parts = twi_max(parts, twi_ceil_div(walk->length, LONGEST_PART));
    if (parts < 2)
        return (twi_deal){lanes_log2, 1, twi_round_up(walk->length, tile)};
    const int64_t part_length = twi_round_up(twi_ceil_div(walk->length, parts), tile);
    return (twi_deal){lanes_log2, twi_ceil_div(walk->length, part_length), part_length};
}

static bool is_contiguous(const struct walk *walk, int operand)
{
    const int64_t *strides = walk->operand[operand].stride;
    return strides[0] == 1 && (walk->row_axes == 1 || strides[1] == walk->shape[0]);
}

/* For kernels/engines/row_kept.cl. A group takes a whole row if it can keep it, or if it can keep
 * half and no compute unit is left idle; the rest then stays in the cache. A knob that asks for
 * another group leaves the rows to the general kernel. */
static void keep_rows(twi_step *step, const struct walk *walk)
{
    const twi_device *device = &step->plan->context->device;
    const int64_t item_bytes = step->operands[X].item_bytes, bytes = walk->length * item_bytes;
    int size = 0;
    while (device->nvidia_sm == TWI_HOPPER_SM && size + 1 < TWI_COUNT(keepers) &&
           keepers[size].bytes < bytes)
        size++;
    const bool many = walk->rows >= device->info.compute_units;
    const bool whole = bytes <= (int64_t)keepers[size].bytes * (1 + many);
    const struct keepers chosen = keepers[whole ? size : twi_min(size, SPLIT_KEEPERS)];
    twi_prefer(step, TW_KNOB_GROUP, chosen.group);
    if (step->variant.group != chosen.group)
        return;
    twi_define(step, "KEPT", chosen.bytes / TWI_VECTOR_BYTES);

    const int64_t tile = chosen.group * TWI_VECTOR_BYTES / item_bytes;
    const int64_t tiles = twi_max(chosen.bytes / TWI_VECTOR_BYTES / chosen.group,
                                  twi_ceil_div(walk->length, tile * chosen.group * KEPT_PARTS));
    const int64_t part_length = whole ? walk->length : tiles * tile;
    step->row.deal = (twi_deal){__builtin_ctz(chosen.group),
                                twi_ceil_div(walk->length, part_length), part_length};
}

/* Some drivers compile every kernel of a program, so that for parts is left out where it can be.
 * The group is settled only by the build, so this allows for a single lane. */
static bool may_split(const twi_step *step, const struct walk *walk)
{
    const twi_variant *variant = &step->variant;
    const int64_t tile = (int64_t)twi_vector_width(step) * variant->unroll;
    return step->row.deal.parts ? step->row.deal.parts > 1
                                : walk->length >= 2 * tile * variant->turns * LEAST_TURNS;
}

static tw_status build(twi_step *step, cl_long result_stride, tw_error *error)
{
    twi_operand *scratch = &step->operands[step->operand_count];
    twi_add_operand(step, (twi_operand){TWI_SCRATCH, PAIR_BYTES, .parameter = true});
    twi_define(step, "BLOCK_TURNS", block_of(&step->variant) / step->variant.unroll);
    twi_define(step, "FAN", FAN);
    const struct walk walk = twi_whole_walk(step, step->row.rank);
    if (may_split(step, &walk))
        twi_define(step, "SPLITS", 1);
    step->kernel = (twi_kernel){.name = "row", .buffers = step->operand_count};
    twi_add_long(step, result_stride);
    TWI_TRY(twi_build_step(step, 0, error));

    if (!step->row.deal.parts)
        step->row.deal = deal_rows(step, &walk);
    if (step->row.deal.parts == 1)
        return TW_OK;
    const int64_t pairs = walk.rows * SUMMARY_PAIRS * step->row.deal.parts;
    scratch->offset = twi_take_scratch(step->plan, pairs, PAIR_BYTES).offset;
    step->held = (twi_kernel){.name = "merged_row", .buffers = step->operand_count};
    return twi_make_kernel(step, &step->held, error);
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

/* Fits the variant to rows that are to stay in registers, and says whether they then do. */
static bool hold_rows(twi_step *step, int64_t length, bool converts_parameters)
{
    twi_variant *variant = &step->variant;
    const int64_t held = variant->held, room = held * variant->group;
    const bool wide = step->operands[X].item_bytes == sizeof(float);
    if (!wide && converts_parameters) {
        /* Such a row is bound by instructions. Half as many lanes spend half as many on finding
         * their places and on folding: an H200 is an eighth faster. */
        variant->held *= 2;
        twi_prefer(step, TW_KNOB_GROUP, variant->group / 2);
    } else if (wide && length <= 2 * held) {
        variant->held /= 2; /* two lanes would each time load only 32 bytes of a row */
    } else if (length > room && length <= room * 3 / 2) {
        variant->held += variant->held / 2; /* twice the lanes would be half idle */
    }
    const int group = 2 * variant->group;
    if (length > (int64_t)variant->held * variant->group &&
        length <= (int64_t)variant->held * group && group <= MOST_HOLDERS &&
        step->plan->context->device.nvidia_sm)
        twi_prefer(step, TW_KNOB_GROUP, group);
    return length <= (int64_t)variant->held * variant->group;
}

static tw_status build_held(twi_step *step, const struct walk *walk, tw_error *error)
{
    twi_variant *variant = &step->variant;
    variant->width = twi_vector_width(step);
    twi_define(step, "HELD", variant->held);
    if (!twi_rows_start_aligned(walk, X, 0, TWI_VECTOR_BYTES / step->operands[X].item_bytes))
        twi_define(step, "PEELS", 1);
    step->row.deal = (twi_deal){
        twi_lanes_log2(variant, walk->length, variant->held / variant->width), 1, walk->length};
    TWI_TRY(build(step, 0, error));
    step->held = (twi_kernel){.name = "held_row", .buffers = step->operand_count};
    return twi_make_kernel(step, &step->held, error);
}

tw_status twi_map_rows(twi_step *step, uint32_t axes, int parameters, tw_error *error)
{
    twi_variant *variant = &step->variant;
    order_row_first(step, axes);
    step->schedule = schedule_map;
    const bool uniform =
        variant->tuned && parameters && all_step_by(step, PARAMETERS, parameters, 0);
    if (uniform)
        twi_define(step, "UNIFORM", 1);
    if (!variant->held)
        return build(step, 0, error);

    const struct walk walk = twi_whole_walk(step, step->row.rank);
    const bool is_long = walk.length > (int64_t)variant->held * variant->group;
    const bool in_vectors = all_step_by(step, X, PARAMETERS + (uniform ? 0 : parameters), 1);
    step->row.holds = in_vectors && walk.row_axes == 1 &&
                      hold_rows(step, walk.length, !uniform && parameters > 1);
    if (step->row.holds)
        return build_held(step, &walk, error);
    if (is_long && in_vectors && walk.row_axes <= 1 + uniform && walk.length <= LONGEST_PART &&
        is_contiguous(&walk, X) && is_contiguous(&walk, Y))
        keep_rows(step, &walk);
    return build(step, 0, error);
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

tw_status twi_fold_rows(twi_step *step, int row_rank, twi_results results, tw_error *error)
{
    step->row.rank = row_rank;
    step->row.columns = results.columns;
    step->row.windowed = results.windowed;
    step->schedule = schedule_fold;
    twi_add_operand(step, twi_column_of(step, row_rank, results.matrix, 0));
    twi_order_axes(step, row_rank, &step->operands[X]);
    return build(step, results.matrix.strides[1], error);
}
