/* resize. The host works out the taps of each index of each axis, and kernels/resize.cl applies
 * them. */
#include <math.h>
#include <string.h>

#include "src/opencl/engines/resample.h"
#include "src/opencl/planners/filler.h"
#include "src/ops/resampling.h"

extern const char twi_source_resize[];

/* An entry of the table. There are no taps where the place is extrapolated. */
enum { FIRST, COUNT, WEIGHTS };

/* The table starts with the entry of an axis that stays. */
static const float staying[] = {[FIRST] = 0, [COUNT] = 1, [WEIGHTS] = 1};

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
                         const twi_sample *sample, float entry[])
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
    entry[FIRST] = (float)first;
    entry[COUNT] = (float)(last - first + 1);
    for (int64_t element = first; element <= last; element++)
        entry[WEIGHTS + element - first] = (float)(weight_of(attrs, axis, sample, element) / total);
}

static int64_t entry_length(const tw_resize_attrs *attrs, const twi_resampling *axis)
{
    if (attrs->mode == TW_RESIZE_NEAREST)
        return TWI_COUNT(staying);
    return WEIGHTS + twi_min(2 * twi_filter_radius(attrs, axis), axis->in);
}

static void write_entries(const tw_resize_attrs *attrs, const twi_resampling *axis, float entry[])
{
    for (int64_t i = 0; i < axis->out; i++, entry += entry_length(attrs, axis)) {
        const twi_sample sample = twi_sample_at(attrs, axis, i);
        if (sample.extrapolated)
            continue;
        if (attrs->mode != TW_RESIZE_NEAREST) {
            write_filter(attrs, axis, &sample, entry);
            continue;
        }
        memcpy(entry, staying, sizeof staying);
        entry[FIRST] = (float)twi_within(axis, sample.nearest);
    }
}

/* `starts` gets the place of each changing axis's entries. */
static tw_status write_table(tw_plan *plan, const twi_resampling axes[], int64_t starts[],
                             tw_error *error)
{
    const tw_resize_attrs *attrs = &plan->call.op.resize;
    const int rank = plan->call.in[0].desc.rank;
    starts[0] = TWI_COUNT(staying);
    for (int i = 0; i < rank; i++)
        starts[i + 1] =
            starts[i] + (axes[i].changes ? axes[i].out * entry_length(attrs, &axes[i]) : 0);
    float *table = twi_take_table(plan, starts[rank]);
    if (!table)
        return twi_no_memory(error);
    memcpy(table, staying, sizeof staying);
    for (int i = 0; i < rank; i++)
        if (axes[i].changes)
            write_entries(attrs, &axes[i], table + starts[i]);
    return TW_OK;
}

/* The kernel takes them from the innermost of y out. Those that it lacks stay. */
static void add_axes(twi_step *step, const twi_resampling axes[], const int64_t starts[])
{
    const twi_call *call = &step->plan->call;
    int count = 0;
    for (int i = 0; i < step->rank; i++) {
        const int axis = step->order[i];
        if (!axes[axis].changes)
            continue;
        twi_add_counter(step, axis, starts[axis], entry_length(&call->op.resize, &axes[axis]));
        twi_add_long(step, axes[axis].in > 1 ? call->in[0].desc.strides[axis] : 0);
        count++;
    }
    twi_define(step, "AXES", count > 2 ? TW_MAX_RESIZED_AXES : 2);
    for (; count < TW_MAX_RESIZED_AXES; count++) {
        twi_add_counter(step, 0, 0, 0);
        twi_add_long(step, 0);
    }
}

tw_status twi_plan_resize(tw_plan *plan, tw_error *error)
{
    const twi_call *call = &plan->call;
    const tw_resize_attrs *attrs = &call->op.resize;
    const tw_desc *y = &call->out[0].desc;
    twi_resampling axes[TW_MAX_RANK];
    int64_t starts[TW_MAX_RANK + 1];
    TWI_TRY(twi_resample(call, axes, error));
    TWI_TRY(write_table(plan, axes, starts, error));
    uint32_t changing = 0;
    for (int i = 0; i < y->rank; i++)
        changing |= (uint32_t)axes[i].changes << i;

    /* Only the kernel can give each channel its own step for the extrapolated value. */
    const bool crops = attrs->coordinate_transformation_mode == TW_COORDINATES_TF_CROP_AND_RESIZE;
    const bool moves = attrs->mode == TW_RESIZE_NEAREST && !twi_requantizes(call) &&
                       !(crops && twi_is_quantized(y));
    twi_step *step =
        twi_add_resampling(plan, twi_source_resize, changing, moves, !moves && twi_is_quantized(y));
    twi_define(step, "MOVES", moves);
    add_axes(step, axes, starts);
    const bool whole = !tw_dtype_describe(y->dtype)->is_float && y->dtype != TW_BOOL;
    const float outside = attrs->extrapolation_value;
    if (moves)
        twi_add_long(step, (int64_t)twi_filler(y, whole ? rintf(outside) : outside));
    else
        twi_add_float(step, whole && isnan(outside) ? 0 : outside);
    return twi_build_resampling(step, "resize", twi_shares_taps(step), error);
}
