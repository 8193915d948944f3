/* The pooling operators. docs/families/pooling.md derives the bounds. */
#include "reference/lines.h"
#include "reference/sliding.h"
#include "reference/sum.h"

/* The spatial axes that x lacks come last, and have one element. */
struct pooling {
    const ref_tensor *x;
    ref_slide along[TW_MAX_SPATIAL];
};

/* One output's window. */
struct window {
    int64_t plane; /* which batch and channel */
    int64_t place[TW_MAX_SPATIAL];
};

#define POOLING_OF(call, attrs)                                                            \
    pooling_of(call, &(attrs).kernel_shape,                                                \
               (ref_sliding_attrs){(attrs).auto_pad, &(attrs).strides, &(attrs).dilations, \
                                   &(attrs).pads, (attrs).ceil_mode})

static struct pooling pooling_of(const ref_call *call, const tw_list *kernel_shape,
                                 ref_sliding_attrs attrs)
{
    struct pooling pooling = {.x = &call->in[0]};
    for (int i = 0; i < TW_MAX_SPATIAL; i++)
        pooling.along[i] = ref_slide_along(&attrs, pooling.x, i, kernel_shape->at[i]);
    return pooling;
}

/* How many of first, first + step, ... are below `limit`, of `count` in all. It bisects, as there
 * may be far more taps or windows than x has elements. */
static int64_t count_below(int64_t first, int64_t step, int64_t count, int64_t limit)
{
    int64_t least = 0, most = count;
    while (least < most) {
        const int64_t middle = least + (most - least) / 2;
        if (first + middle * step < limit)
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

static int64_t taps_below(const ref_slide *slide, int64_t place, int64_t limit)
{
    return count_below(ref_tap(slide, place, 0), slide->gap, slide->taps, limit);
}

/* The windows that have this tap below `limit`. */
static int64_t windows_below(const ref_slide *slide, int64_t tap, int64_t limit)
{
    return count_below(ref_tap(slide, 0, tap), slide->step, slide->places, limit);
}

/* Those that, but for what they have of the padding, lie within the valid region of x. */
static tw_box valid_windows(const struct pooling *pooling)
{
    tw_box valid = pooling->x->valid;
    for (int axis = 2; axis < pooling->x->rank; axis++) {
        const ref_slide *slide = &pooling->along[axis - 2];
        const int64_t begin = valid.begin[axis], end = valid.end[axis];
        const int64_t first = begin == 0 ? 0 : windows_below(slide, 0, begin);
        const int64_t past =
            end == slide->length ? slide->places : windows_below(slide, slide->taps - 1, end);
        valid.begin[axis] = first;
        valid.end[axis] = past > first ? past : first;
    }
    return valid;
}

static void describe_pooled(ref_call *call, struct pooling pooling)
{
    const ref_tensor *x = pooling.x;
    const int64_t shape[] = {x->shape[0], x->shape[1], pooling.along[0].places,
                             pooling.along[1].places, pooling.along[2].places};
    ref_describe(call, 0, TW_DTYPE_UNSET, x->rank, shape);
    ref_inherit_quant(call, 0, 0);
    ref_describe(call, 1, TW_S64, x->rank, shape);
    for (int i = 0; i < 2 && call->asked[i].wanted; i++)
        call->out[i].tensor.valid = valid_windows(&pooling);
}

static struct window window_of(const struct pooling *pooling, int64_t output)
{
    struct window window;
    for (int i = TW_MAX_SPATIAL - 1; i >= 0; i--) {
        window.place[i] = output % pooling->along[i].places;
        output /= pooling->along[i].places;
    }
    window.plane = output;
    return window;
}

/* Calls `visit` with the index in x of each element of a window, in row-major order. */
static void scan(const struct pooling *pooling, const struct window *window,
                 void visit(void *state, const ref_tensor *x, int64_t index), void *state)
{
    const ref_slide *d = &pooling->along[0], *h = d + 1, *w = d + 2;
    const int64_t *place = window->place;
    int64_t first[TW_MAX_SPATIAL], past[TW_MAX_SPATIAL]; /* the taps that fall on x */
    for (int axis = 0; axis < TW_MAX_SPATIAL; axis++) {
        const ref_slide *slide = &pooling->along[axis];
        first[axis] = taps_below(slide, place[axis], 0);
        past[axis] = taps_below(slide, place[axis], slide->length);
        if (first[axis] == past[axis])
            return;
    }
    for (int64_t i = first[0]; i < past[0]; i++) {
        const int64_t sheet = window->plane * d->length + ref_tap(d, place[0], i);
        for (int64_t j = first[1]; j < past[1]; j++) {
            const int64_t row = sheet * h->length + ref_tap(h, place[1], j);
            for (int64_t k = first[2]; k < past[2]; k++)
                visit(state, pooling->x, row * w->length + ref_tap(w, place[2], k));
        }
    }
}

/* Unrounded, if it is quantized. */
static double real_at(const ref_tensor *x, int64_t index)
{
    const double stored = ref_number(x, index);
    return x->type->is_quantized ? (stored - ref_zero_at(x, index)) * ref_scale_at(x, index)
                                 : stored;
}

/* The first of the greatest elements, or the first NaN. */
struct greatest {
    bool flushes;
    int64_t index; /* -1 for none */
    double value;
};

static void keep_greatest(void *state, const ref_tensor *x, int64_t index)
{
    struct greatest *greatest = state;
    const double value = greatest->flushes ? ref_flush(real_at(x, index)) : real_at(x, index);
    if (greatest->index < 0 || value > greatest->value || (isnan(value) && !isnan(greatest->value)))
        *greatest = (struct greatest){greatest->flushes, index, value};
}

static struct greatest greatest_in(const struct pooling *pooling, const struct window *window,
                                   bool flushes)
{
    struct greatest greatest = {flushes, -1, -INFINITY};
    scan(pooling, window, keep_greatest, &greatest);
    return greatest;
}

static int64_t in_storage_order(const ref_call *call, const struct pooling *pooling, int64_t index)
{
    if (index < 0 || !call->op.max_pool.storage_order)
        return index;
    const int64_t depth = pooling->along[0].length, height = pooling->along[1].length;
    const int64_t width = pooling->along[2].length;
    const int64_t w = index % width, h = index / width % height, d = index / width / height % depth;
    return index - index % (depth * height * width) + d + depth * (h + height * w);
}

static void put_greatest(ref_call *call, int64_t output, double value)
{
    ref_output *y = &call->out[0];
    if (y->tensor.type->is_quantized)
        ref_put_real(y, output, value,
                     isinf(value)            ? 0
                     : fabs(value) > FLT_MAX ? REF_UNJUDGED
                                             : fabs(value) * REF_UNIT);
    else if (y->tensor.type->is_float && call->flushes && fabs(value) < FLT_MIN)
        ref_put_real(y, output, value, 2 * FLT_MIN);
    else
        ref_put(y, output, value);
}

static void derive_max_pool(ref_call *call)
{
    describe_pooled(call, POOLING_OF(call, call->op.max_pool));
}

static void max_pool(ref_call *call)
{
    const struct pooling pooling = POOLING_OF(call, call->op.max_pool);
    ref_output *indices = &call->out[1];
    call->out[0].match = REF_MATCH_ANY_ZERO;
    for (int64_t i = 0, count = ref_count(&call->out[0].tensor); i < count; i++) {
        const struct window window = window_of(&pooling, i);
        const struct greatest greatest = greatest_in(&pooling, &window, false);
        put_greatest(call, i, greatest.value);
        if (!indices->tensor.type)
            continue;
        ref_put_bits(indices, i, (uint64_t)in_storage_order(call, &pooling, greatest.index));
        if (call->flushes && pooling.x->type->is_float) {
            const int64_t index = greatest_in(&pooling, &window, true).index;
            ref_allow_flushed(indices, i, (double)in_storage_order(call, &pooling, index));
        }
    }
}

const ref_twin ref_max_pool = {derive_max_pool, max_pool};

struct terms {
    struct ref_sum sum;
    double count;
};

static void add_term(void *state, const ref_tensor *x, int64_t index)
{
    struct terms *terms = state;
    ref_sum_add(&terms->sum, real_at(x, index));
    terms->count++;
}

/* With ceil_mode a window may reach past the padding, and that part does not count. */
static double count_with_padding(const struct pooling *pooling, const struct window *window)
{
    double count = 1;
    for (int i = 0; i < TW_MAX_SPATIAL; i++) {
        const ref_slide *slide = &pooling->along[i];
        count *= (double)taps_below(slide, window->place[i], slide->length + slide->trail);
    }
    return count;
}

static void put_mean(ref_call *call, int64_t output, const struct ref_sum *sum, double divisor)
{
    const bool quantized = call->in[0].type->is_quantized;
    const double grain = ref_grain(call), magnitude = sum->positive + sum->negative;
    const double additions = ref_sum_is_exact(sum, grain) ? 0 : sum->count - 1;
    const double roundings = (call->strict ? additions : fmax(sum->count - 1, 0) + 7) +
                             (quantized ? 6 : 0) + (divisor > 0x1p24 ? 5 : 0);
    const double error = roundings * REF_UNIT * magnitude;
    const double grains =
        call->strict ? 2 * additions / fmax(divisor, 1) + quantized : 2 * sum->count;
    const bool overflows = ref_sum_may_overflow(sum, error);
    ref_put_real(&call->out[0], output, divisor ? ref_sum_value(sum) / divisor : NAN,
                 overflows ? REF_UNJUDGED : (error / fmax(divisor, 1) + grains * grain) / REF_UNIT);
}

static void derive_average_pool(ref_call *call)
{
    describe_pooled(call, POOLING_OF(call, call->op.average_pool));
}

static void average_pool(ref_call *call)
{
    const struct pooling pooling = POOLING_OF(call, call->op.average_pool);
    call->out[0].match = REF_MATCH_ANY_ZERO;
    for (int64_t i = 0, count = ref_count(&call->out[0].tensor); i < count; i++) {
        const struct window window = window_of(&pooling, i);
        struct terms terms = {0};
        scan(&pooling, &window, add_term, &terms);
        put_mean(call, i, &terms.sum,
                 call->op.average_pool.count_include_pad ? count_with_padding(&pooling, &window)
                                                         : terms.count);
    }
}

const ref_twin ref_average_pool = {derive_average_pool, average_pool};

/* Calls half of a reduction's twin, over the spatial axes. */
static void as_reduction(ref_call *call, void (*half)(ref_call *call))
{
    const tw_op own = call->op;
    call->op = tw_op_default(own.code == TW_GLOBAL_MAX_POOL ? TW_REDUCE_MAX : TW_REDUCE_MEAN);
    for (int axis = 2; axis < call->in[0].rank; axis++)
        call->op.reduce.axes.at[call->op.reduce.axes.count++] = axis;
    half(call);
    call->op = own;
}

static void derive_global_pool(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    tw_box *valid = &call->out[0].tensor.valid;
    as_reduction(call, ref_derive_reduce);
    for (int axis = 0; axis < x->rank; axis++)
        if (axis < 2) {
            valid->begin[axis] = x->valid.begin[axis];
            valid->end[axis] = x->valid.end[axis];
        } else if (x->valid.begin[axis] > 0 || x->valid.end[axis] < x->shape[axis]) {
            valid->end[axis] = 0;
        }
}

static void global_max_pool(ref_call *call)
{
    as_reduction(call, ref_reduce_max.compute);
}

static void global_average_pool(ref_call *call)
{
    as_reduction(call, ref_reduce_mean.compute);
}

const ref_twin ref_global_max_pool = {derive_global_pool, global_max_pool};
const ref_twin ref_global_average_pool = {derive_global_pool, global_average_pool};
