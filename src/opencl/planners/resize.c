/* resize. The host works out the taps of each index of each axis, and kernels/resize.cl or
 * resize_strips.cl applies them. */
#include <math.h>
#include <string.h>

#include "kernels/engines/taps.h"
#include "src/opencl/engines/resample.h"
#include "src/opencl/planners/filler.h"
#include "src/ops/resampling.h"

extern const char twi_source_resize[], twi_source_resize_strips[];

enum {
    MOST_TAPS = 4,     /* along an axis, for strips */
    HELD_TAPS = 16,    /* of all the columns that a GPU's work-item keeps */
    CPU_STRIP = 16,    /* rows */
    UNIT_ITEMS = 2048, /* that keep a GPU's compute unit busy */
    MOST_TURNS = 8
};

/* The table starts with the entry of an axis that stays. */
static const float staying[] = {[FIRST_TAP] = 0, [TAP_COUNT] = 1, [WEIGHTS] = 1};

/* The cubic is factored, so that it keeps its precision beside its zeros. */
static double filter(const tw_resize_attrs *attrs, double distance)
{
    const double d = fabs(distance), a = attrs->cubic_coeff_a;
    if (attrs->mode == TW_RESIZE_LINEAR)
        return fmax(1 - d, 0);
    if (d <= 1)
        return (1 - d) * (1 + d - (a + 2) * d * d);
    return d < 2 ? a * (d - 1) * (2 - d) * (2 - d) : 0;
}

/* The weight of an element of x, with that of the taps beyond it if it is at an edge. */
static double weight_of(const tw_resize_attrs *attrs, const twi_resampling *axis,
                        const twi_sample *sample, int64_t element)
{
    const int64_t radius = twi_filter_radius(attrs, axis), own = element - sample->floor;
    const double scale = twi_is_widened(attrs, axis) ? (double)axis->up / (double)axis->down : 1;
    const int64_t first = element == 0 && !attrs->exclude_outside ? 1 - radius : own;
    const int64_t last = element == axis->in - 1 && !attrs->exclude_outside ? radius : own;
    double weight = 0;
    for (int64_t tap = first; tap <= last; tap++)
        weight += filter(attrs, ((double)tap - sample->fraction) * scale);
    return weight;
}

static void write_filter(const tw_resize_attrs *attrs, const twi_resampling *axis,
                         const twi_sample *sample, float entry[], int64_t pitch)
{
    const int64_t radius = twi_filter_radius(attrs, axis);
    int64_t first = twi_within(axis, sample->floor + 1 - radius);
    int64_t last = twi_within(axis, sample->floor + radius);
    while (first < last && weight_of(attrs, axis, sample, first) == 0)
        first++;
    while (first < last && weight_of(attrs, axis, sample, last) == 0)
        last--;
    double total = 0;
    for (int64_t element = first; element <= last; element++)
        total += weight_of(attrs, axis, sample, element);
    entry[FIRST_TAP * pitch] = (float)first;
    entry[TAP_COUNT * pitch] = (float)(last - first + 1);
    for (int64_t element = first; element <= last; element++)
        entry[(WEIGHTS + element - first) * pitch] =
            (float)(weight_of(attrs, axis, sample, element) / total);
}

static int64_t entry_length(const tw_resize_attrs *attrs, const twi_resampling *axis)
{
    if (attrs->mode == TW_RESIZE_NEAREST)
        return TWI_COUNT(staying);
    return WEIGHTS + twi_min(2 * twi_filter_radius(attrs, axis), twi_max(axis->in, MOST_TAPS));
}

/* A vector may start at any entry. */
static int64_t room_for_entries(const twi_resampling *axis)
{
    return twi_round_up(axis->out + TWI_WIDEST_VECTOR - 1, TWI_WIDEST_VECTOR);
}

/* The axes of a resize, and the table of those that change. */
struct table {
    twi_resampling axes[TW_MAX_RANK];
    int64_t starts[TW_MAX_RANK + 1];
    float *values;
    int changing[TW_MAX_RESIZED_AXES], count; /* from the innermost of y out */
};

static tw_status take_table(tw_plan *plan, struct table *table, tw_error *error)
{
    const tw_resize_attrs *attrs = &plan->call.op.resize;
    const int rank = plan->call.in[0].desc.rank;
    table->starts[0] = TWI_WIDEST_VECTOR;
    for (int i = 0; i < rank; i++) {
        const twi_resampling *axis = &table->axes[i];
        const int64_t length = axis->changes ? entry_length(attrs, axis) : 0;
        const int64_t entries = length <= WEIGHTS + MOST_TAPS ? room_for_entries(axis) : axis->out;
        table->starts[i + 1] = table->starts[i] + twi_round_up(entries * length, TWI_WIDEST_VECTOR);
    }
    table->values = twi_take_table(plan, table->starts[rank]);
    if (!table->values)
        return twi_no_memory(error);
    memcpy(table->values, staying, sizeof staying);
    return TW_OK;
}

/* Writes the axis's entries, one after another or field by field, and tells the kernel of it. */
static void add_axis(twi_step *step, const struct table *table, int number, bool by_field)
{
    const twi_call *call = &step->plan->call;
    const tw_resize_attrs *attrs = &call->op.resize;
    const twi_resampling *axis = &table->axes[number];
    const int64_t pitch = by_field ? room_for_entries(axis) : 1;
    const int64_t stride = by_field ? 1 : entry_length(attrs, axis);
    for (int64_t i = 0; i < axis->out; i++) {
        float *entry = table->values + table->starts[number] + i * stride;
        const twi_sample sample = twi_sample_at(attrs, axis, i);
        if (sample.extrapolated)
            continue;
        if (attrs->mode != TW_RESIZE_NEAREST) {
            write_filter(attrs, axis, &sample, entry, pitch);
            continue;
        }
        entry[FIRST_TAP * pitch] = (float)twi_within(axis, sample.nearest);
        entry[TAP_COUNT * pitch] = entry[WEIGHTS * pitch] = 1;
    }
    twi_add_counter(step, number, table->starts[number], stride);
    twi_add_long(step, axis->in > 1 ? call->in[0].desc.strides[number] : 0);
}

/* The axes that the kernel has beyond those that change stay. */
static void add_axes(twi_step *step, const struct table *table)
{
    for (int i = 0; i < table->count; i++)
        add_axis(step, table, table->changing[i], false);
    twi_define(step, "AXES", (int)twi_max(table->count, 1));
    for (int i = table->count; i < TW_MAX_RESIZED_AXES; i++) {
        twi_add_counter(step, 0, 0, 0);
        twi_add_long(step, 0);
    }
}

/* The kernel's last operand counts the rows down, and so shows which axis of the walk has them. */
static int schedule_strips(const twi_step *step, const tw_box *window, bool in_place,
                           twi_launch launches[])
{
    (void)in_place;
    struct walk *walk = &launches->walk;
    struct walk_operand *left = &walk->operand[step->operand_count - 1];
    const int64_t strip = step->own[0];
    twi_lay_walk(step, window, 0, launches);
    left->offset = 1;
    for (int axis = 1; axis < walk->rank; axis++) {
        if (!left->stride[axis])
            continue;
        left->offset = walk->shape[axis];
        walk->shape[axis] = twi_ceil_div(left->offset, strip);
        walk->rows = walk->rows / left->offset * walk->shape[axis];
        for (int i = 0; i < step->operand_count; i++)
            walk->operand[i].stride[axis] *= walk->shape[axis] > 1 ? strip : 0;
    }
    twi_variant across = step->variant;
    if (across.aligned)
        across.unroll = across.turns = 1;
    twi_deal_walk(walk, twi_usual_deal(&across, walk->length));
    return 1;
}

/* A GPU's strips are shorter if long ones would leave it short of work-items. */
static int choose_strip(twi_step *step)
{
    if (!step->variant.aligned) {
        /* Longer parts would pass llvmpipe's limit (docs/reproducers/long_loop.c). */
        twi_prefer(step, TW_KNOB_TURNS, 64);
        return CPU_STRIP;
    }
    const int64_t vectors = tw_desc_elements(&step->plan->call.out[0].desc) / step->variant.width;
    const int64_t each = vectors / UNIT_ITEMS / step->plan->context->device.info.compute_units;
    int turns = 1;
    while (turns < MOST_TURNS && 4 * turns <= each)
        turns *= 2;
    twi_prefer(step, TW_KNOB_UNROLL, 2);
    twi_prefer(step, TW_KNOB_TURNS, turns);
    return step->variant.unroll * step->variant.turns;
}

static int64_t taps_of(const twi_step *step, const struct table *table, int which)
{
    return entry_length(&step->plan->call.op.resize, &table->axes[table->changing[which]]) -
           WEIGHTS;
}

static bool fits_strips(const twi_step *step, const struct table *table)
{
    return step->variant.tuned && table->count == 2 && taps_of(step, table, 0) <= MOST_TAPS &&
           taps_of(step, table, 0) == taps_of(step, table, 1) &&
           step->plan->call.in[0].desc.strides[step->order[0]] == 1 &&
           (table->changing[0] == step->order[0] || twi_shares_taps(step));
}

static tw_status build_strips(twi_step *step, const struct table *table, tw_error *error)
{
    const int across = table->changing[0], down = table->changing[1];
    const int taps = (int)taps_of(step, table, 0);
    const bool shared = twi_shares_taps(step);
    twi_variant *variant = &step->variant;
    if (variant->aligned && !shared)
        variant->width = HELD_TAPS / taps;
    variant->gathered = variant->width = twi_vector_width(step);
    step->own[0] = choose_strip(step);
    twi_allow_streaming(step, (int)twi_item_bytes(&step->plan->call.out[0].desc));
    twi_define(step, "TAPS", taps);
    twi_define(step, "SHARED", shared);
    add_axis(step, table, across, true);
    add_axis(step, table, down, false);
    twi_add_counter(step, down, 0, -1);
    twi_add_long(step, table->axes[down].out > 1 ? step->plan->call.out[0].desc.strides[down] : 0);
    twi_add_long(step, room_for_entries(&table->axes[across]));
    twi_add_int(step, (int32_t)step->own[0]);
    step->source = twi_source_resize_strips;
    step->schedule = schedule_strips;
    step->kernel = (twi_kernel){.name = "resize_strips", .buffers = TWI_RESAMPLE_BUFFERS};
    return twi_build_step(step, 0, error);
}

tw_status twi_plan_resize(tw_plan *plan, tw_error *error)
{
    const twi_call *call = &plan->call;
    const tw_resize_attrs *attrs = &call->op.resize;
    const tw_desc *y = &call->out[0].desc;
    struct table table = {0};
    TWI_TRY(twi_resample(call, table.axes, error));
    TWI_TRY(take_table(plan, &table, error));
    uint32_t changing = 0;
    for (int i = 0; i < y->rank; i++)
        changing |= (uint32_t)table.axes[i].changes << i;

    /* Only the kernel can give each channel its own step for the extrapolated value. */
    const bool crops = attrs->coordinate_transformation_mode == TW_COORDINATES_TF_CROP_AND_RESIZE;
    const bool moves = attrs->mode == TW_RESIZE_NEAREST && !twi_requantizes(call) &&
                       !(crops && twi_is_quantized(y));
    twi_step *step =
        twi_add_resampling(plan, twi_source_resize, changing, moves, !moves && twi_is_quantized(y));
    twi_define(step, "MOVES", moves);
    for (int i = 0; i < y->rank; i++)
        if (table.axes[step->order[i]].changes)
            table.changing[table.count++] = step->order[i];
    if (!crops && fits_strips(step, &table))
        return build_strips(step, &table, error);
    add_axes(step, &table);
    const bool whole = !tw_dtype_describe(y->dtype)->is_float && y->dtype != TW_BOOL;
    const float outside = attrs->extrapolation_value;
    if (moves)
        twi_add_long(step, (int64_t)twi_filler(y, whole ? rintf(outside) : outside));
    else
        twi_add_float(step, whole && isnan(outside) ? 0 : outside);
    return twi_build_resampling(step, "resize", twi_shares_taps(step), error);
}
