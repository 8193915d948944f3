/* resize. docs/families/pooling.md derives the bound. */
#include <stdlib.h>

#include "reference/grid.h"
#include "reference/sum.h"

/* What one index of y takes along one axis. */
struct sample {
    ref_ratio coordinate;
    int64_t first, last; /* its taps, which may lie outside x */
    bool outside;
    bool doubtful; /* an f32 coordinate may take another element, or differ on `outside` */
    double total;  /* of its weights, before they are normalized */
    double slack;  /* how far each may be off after that, beside its own rounding */
};

struct axis {
    ref_grid grid;
    double stretch;         /* the filter's argument is the distance times this */
    struct sample *samples; /* NULL for the identity */
};

static int64_t clamped(const ref_grid *grid, int64_t tap)
{
    return tap < 0 ? 0 : tap >= grid->original ? grid->original - 1 : tap;
}

static struct axis axis_of(const ref_call *call, int number)
{
    const ref_grid grid = ref_grid_of(call, number);
    return (struct axis){grid, call->op.resize.antialias ? fmin(ref_beyond(grid.scale, 0), 1) : 1,
                         NULL};
}

static struct sample taps_at(const tw_resize_attrs *attrs, const struct axis *axis, int64_t index)
{
    const ref_grid *grid = &axis->grid;
    const ref_ratio x = ref_coordinate(attrs, grid, index);
    struct sample sample = {.coordinate = x};
    sample.outside = attrs->coordinate_transformation_mode == TW_COORDINATES_TF_CROP_AND_RESIZE &&
                     (ref_whole_below(x) < 0 || ref_whole_above(x) > grid->original - 1);
    if (attrs->mode == TW_RESIZE_NEAREST) {
        sample.first = sample.last = ref_whole_near(x, attrs->nearest_mode);
        return sample;
    }
    const int64_t support = attrs->mode == TW_RESIZE_CUBIC ? 2 : 1;
    int64_t radius = support;
    while (attrs->antialias && radius * grid->scale.numerator < support * grid->scale.denominator)
        radius++;
    sample.first = ref_whole_below(x) + 1 - radius;
    sample.last = ref_whole_below(x) + radius;
    return sample;
}

static void derive_resize(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    int64_t shape[TW_MAX_RANK] = {0};
    tw_box valid = x->valid;
    for (int number = 0; number < x->rank; number++) {
        const struct axis axis = axis_of(call, number);
        const int64_t begin = valid.begin[number], end = valid.end[number];
        int64_t first = 0, count = 0;
        shape[number] = axis.grid.resized;
        if (ref_grid_is_identity(&axis.grid))
            continue;
        if (end - begin == x->shape[number]) {
            valid.end[number] = shape[number];
            continue;
        }
        for (int64_t i = shape[number] - 1; i >= 0; i--) {
            const struct sample sample = taps_at(&call->op.resize, &axis, i);
            if (clamped(&axis.grid, sample.first) >= begin &&
                clamped(&axis.grid, sample.last) < end) {
                first = i;
                count++;
            }
        }
        valid.begin[number] = first;
        valid.end[number] = first + count;
    }
    ref_describe(call, 0, TW_DTYPE_UNSET, x->rank, shape);
    ref_inherit_quant(call, 0, 0);
    call->out[0].tensor.valid = valid;
}

/* Before it is normalized. */
static double weight_at(const tw_resize_attrs *attrs, const struct axis *axis,
                        const struct sample *sample, int64_t tap)
{
    const double d = fabs(ref_beyond(sample->coordinate, tap)) * axis->stretch;
    const double a = attrs->cubic_coeff_a;
    if (attrs->mode == TW_RESIZE_NEAREST)
        return 1;
    if (attrs->exclude_outside && tap != clamped(&axis->grid, tap))
        return 0;
    if (attrs->mode == TW_RESIZE_LINEAR)
        return d < 1 ? 1 - d : 0;
    return d <= 1  ? (a + 2) * d * d * d - (a + 3) * d * d + 1
           : d < 2 ? a * d * d * d - 5 * a * d * d + 8 * a * d - 4 * a
                   : 0;
}

static bool is_power_of_two(ref_wide n)
{
    return !(n & (n - 1));
}

/* How far a coordinate that is computed in f32 may be off: 16 roundings of its greatest term. A
 * power of two as the scale leaves the usual rules exact. */
static double coordinate_error(const tw_resize_attrs *attrs, const ref_grid *grid, ref_ratio x)
{
    const tw_coordinates rule = attrs->coordinate_transformation_mode;
    const double length = (double)grid->original;
    if (rule == TW_COORDINATES_TF_CROP_AND_RESIZE)
        return 16 * REF_UNIT * length *
               (fabs(ref_beyond(grid->start, 0)) + fabs(ref_beyond(grid->end, 0)));
    if (rule == TW_COORDINATES_HALF_PIXEL_SYMMETRIC)
        return 16 * REF_UNIT * length;
    if (rule != TW_COORDINATES_ALIGN_CORNERS && is_power_of_two(grid->scale.numerator) &&
        is_power_of_two(grid->scale.denominator) && grid->original + grid->resized < 1 << 22)
        return 0;
    return 16 * REF_UNIT * (fabs(ref_beyond(x, 0)) + 1);
}

static bool is_doubtful(const tw_resize_attrs *attrs, const ref_grid *grid, ref_ratio x,
                        double error)
{
    const bool to_whole =
        attrs->nearest_mode == TW_NEAREST_FLOOR || attrs->nearest_mode == TW_NEAREST_CEIL;
    const double fraction = ref_beyond(x, ref_whole_below(x));
    const double to_boundary = to_whole ? fmin(fraction, 1 - fraction) : fabs(fraction - 0.5);
    const double to_edge = fmin(fabs(ref_beyond(x, 0)), fabs(ref_beyond(x, grid->original - 1)));
    return (attrs->mode == TW_RESIZE_NEAREST && to_boundary < error) ||
           (attrs->coordinate_transformation_mode == TW_COORDINATES_TF_CROP_AND_RESIZE &&
            to_edge < error);
}

static struct sample sample_at(const ref_call *call, const struct axis *axis, int64_t index)
{
    enum { SLOPE = 3, EVALUATION = 64 }; /* the filters' steepest; the roundings of a polynomial */
    const tw_resize_attrs *attrs = &call->op.resize;
    struct sample sample = taps_at(attrs, axis, index);
    const double error = call->strict ? 0 : coordinate_error(attrs, &axis->grid, sample.coordinate);
    sample.doubtful = is_doubtful(attrs, &axis->grid, sample.coordinate, error);
    for (int64_t tap = sample.first; tap <= sample.last; tap++)
        sample.total += weight_at(attrs, axis, &sample, tap);
    if (attrs->mode == TW_RESIZE_NEAREST || sample.outside)
        return sample;
    const double evaluated = attrs->mode == TW_RESIZE_CUBIC ? EVALUATION : 4;
    const double each =
        call->strict ? 0x1p-44 : SLOPE * error * axis->stretch + evaluated * REF_UNIT;
    sample.slack = each / fabs(sample.total);
    /* Such a coordinate may pass a whole number, and take one more element. */
    sample.first -= error > 0;
    sample.last += error > 0;
    return sample;
}

/* A weighted sum over some of the axes. */
struct blend {
    double value;
    double magnitude; /* with every weight and element taken as positive */
    double slack;     /* what the slack of the weights adds to that */
    double largest;   /* of the elements */
    bool has_nan;     /* with a weight that cannot be 0 */
};

struct resizing {
    const ref_call *call;
    struct axis axes[TW_MAX_RANK];
    int64_t at[TW_MAX_RANK]; /* in y */
};

static struct blend element_at(const ref_tensor *x, int64_t index)
{
    const double stored = ref_number(x, index);
    const double real =
        x->type->is_quantized ? (stored - ref_zero_at(x, index)) * ref_scale_at(x, index) : stored;
    return (struct blend){real, fabs(real), 0, isnan(real) ? INFINITY : fabs(real), isnan(real)};
}

/* Over the axes from `number` on. `index` counts through those of x before it. */
static struct blend blend_from(const struct resizing *resizing, int number, int64_t index)
{
    const ref_tensor *x = &resizing->call->in[0];
    if (number == x->rank)
        return element_at(x, index);
    const struct axis *axis = &resizing->axes[number];
    if (!axis->samples)
        return blend_from(resizing, number + 1, index * x->shape[number] + resizing->at[number]);
    const struct sample *sample = &axis->samples[resizing->at[number]];
    struct blend blend = {0};
    for (int64_t tap = sample->first; tap <= sample->last; tap++) {
        const double weight =
            weight_at(&resizing->call->op.resize, axis, sample, tap) / sample->total;
        const struct blend term =
            blend_from(resizing, number + 1, index * x->shape[number] + clamped(&axis->grid, tap));
        blend.value += weight * term.value;
        blend.magnitude += fabs(weight) * term.magnitude;
        blend.slack += (fabs(weight) + sample->slack) * term.slack + sample->slack * term.magnitude;
        blend.largest = fmax(blend.largest, term.largest);
        blend.has_nan |= term.has_nan && tap == clamped(&axis->grid, tap) && weight > 0.25;
    }
    return blend;
}

static void put_blend(ref_call *call, const struct resizing *resizing, int64_t output)
{
    const struct blend blend = blend_from(resizing, 0, 0);
    double roundings = call->in[0].type->is_quantized, terms = 1, gain = 1, drift = 0;
    for (int number = 0; number < call->in[0].rank; number++) {
        const struct sample *samples = resizing->axes[number].samples;
        if (!samples)
            continue;
        const struct sample *sample = &samples[resizing->at[number]];
        const double taps = (double)(sample->last - sample->first + 1);
        roundings += call->strict ? taps + 1 : taps + 7;
        terms *= taps;
        gain *= 4;
        drift += taps * sample->slack;
    }
    const double error = blend.slack + drift * blend.magnitude +
                         (roundings + (call->strict ? 0 : terms)) * REF_UNIT * blend.magnitude +
                         (terms + 1) * gain * ref_grain(call);
    if (blend.has_nan)
        ref_put(&call->out[0], output, NAN);
    else if (blend.largest * gain > FLT_MAX)
        ref_put_real(&call->out[0], output, blend.value, REF_UNJUDGED);
    else
        ref_put_real(&call->out[0], output, blend.value, error / REF_UNIT);
}

static void put_nearest(ref_call *call, const struct resizing *resizing, int64_t output)
{
    const ref_tensor *x = &call->in[0];
    int64_t index = 0;
    for (int number = 0; number < x->rank; number++) {
        const struct axis *axis = &resizing->axes[number];
        const int64_t at = resizing->at[number];
        index = index * x->shape[number] +
                (axis->samples ? clamped(&axis->grid, axis->samples[at].first) : at);
    }
    if (!x->type->is_quantized) {
        ref_put_bits(&call->out[0], output, ref_load(x->type, x->data, index));
        return;
    }
    const struct blend element = element_at(x, index);
    ref_put_real(&call->out[0], output, element.value,
                 element.largest > FLT_MAX ? REF_UNJUDGED : element.magnitude);
}

static void put_extrapolated(ref_call *call, int64_t output)
{
    ref_output *y = &call->out[0];
    const float value = call->op.resize.extrapolation_value;
    if (y->tensor.type == tw_dtype_describe(TW_BOOL))
        ref_put_bits(y, output, value != 0);
    else
        ref_put_real(y, output, value, REF_EXACT);
}

static void put_output(ref_call *call, struct resizing *resizing, int64_t output)
{
    ref_output *y = &call->out[0];
    bool outside = false, doubtful = false;
    int64_t rest = output;
    for (int number = y->tensor.rank - 1; number >= 0; number--) {
        const struct sample *samples = resizing->axes[number].samples;
        const int64_t at = resizing->at[number] = rest % y->tensor.shape[number];
        rest /= y->tensor.shape[number];
        outside |= samples && samples[at].outside;
        doubtful |= samples && samples[at].doubtful;
    }
    if (outside)
        put_extrapolated(call, output);
    else if (call->op.resize.mode == TW_RESIZE_NEAREST)
        put_nearest(call, resizing, output);
    else
        put_blend(call, resizing, output);
    if (doubtful)
        ref_allow_error(y, output, 0, REF_UNJUDGED);
}

static void resize(ref_call *call)
{
    const int64_t count = ref_count(&call->out[0].tensor);
    struct resizing resizing = {.call = call};
    call->out[0].match =
        call->op.resize.mode == TW_RESIZE_NEAREST ? REF_MATCH_BITS : REF_MATCH_ANY_ZERO;
    for (int number = 0; count && number < call->in[0].rank; number++) {
        struct axis *axis = &resizing.axes[number];
        *axis = axis_of(call, number);
        if (ref_grid_is_identity(&axis->grid))
            continue;
        axis->samples = calloc((size_t)axis->grid.resized, sizeof *axis->samples);
        if (!axis->samples)
            abort(); /* which ends a worker, and is reported as this case's crash */
        for (int64_t i = 0; i < axis->grid.resized; i++)
            axis->samples[i] = sample_at(call, axis, i);
    }
    for (int64_t i = 0; i < count; i++)
        put_output(call, &resizing, i);
    for (int number = 0; number < call->in[0].rank; number++)
        free(resizing.axes[number].samples);
}

const ref_twin ref_resize = {derive_resize, resize};
