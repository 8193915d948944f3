/* The convolutions. Each has three spatial axes here, of which the last may be 1 long. */
#include "reference/products.h"
#include "reference/sliding.h"

enum { AXES = 3, NOWHERE = -1 };

struct convolution {
    bool transposed;
    int64_t depth, filters; /* the channels of x and of y in one group */
    ref_slide slides[AXES];
};

static ref_slide spread_along(const ref_call *call, const ref_sliding_attrs *sliding, int axis,
                              int64_t taps)
{
    const tw_conv_attrs *attrs = &call->op.conv;
    ref_slide slide = ref_slide_written(sliding, &call->in[0], axis, taps);
    const bool upper = attrs->auto_pad == TW_AUTO_PAD_SAME_UPPER;
    int64_t reached = 1 + (slide.length - 1) * slide.step + (slide.taps - 1) * slide.gap;
    if (axis < attrs->output_padding.count)
        reached += attrs->output_padding.at[axis];
    slide.places = reached - slide.lead - slide.trail;
    if (axis < attrs->output_shape.count)
        slide.places = attrs->output_shape.at[axis];
    else if (upper || attrs->auto_pad == TW_AUTO_PAD_SAME_LOWER)
        slide.places = slide.length * slide.step;
    else
        return slide;
    slide.lead = reached > slide.places ? (reached - slide.places + !upper) / 2 : 0;
    return slide;
}

static struct convolution convolution_of(const ref_call *call)
{
    const tw_conv_attrs *attrs = &call->op.conv;
    const ref_tensor *x = &call->in[0], *w = &call->in[1];
    const ref_sliding_attrs sliding = {attrs->auto_pad, &attrs->strides, &attrs->dilations,
                                       &attrs->pads, false};
    struct convolution conv = {.transposed = call->op.code == TW_CONV_TRANSPOSE,
                               .depth = x->shape[1] / attrs->group};
    conv.filters = conv.transposed ? w->shape[1] : w->shape[0] / attrs->group;
    for (int axis = 0; axis < AXES; axis++)
        conv.slides[axis] = conv.transposed
                                ? spread_along(call, &sliding, axis, w->shape[2 + axis])
                                : ref_slide_along(&sliding, x, axis, w->shape[2 + axis]);
    return conv;
}

static void derive(ref_call *call)
{
    const struct convolution conv = convolution_of(call);
    const int64_t shape[] = {call->in[0].shape[0], conv.filters * call->op.conv.group,
                             conv.slides[0].places, conv.slides[1].places, conv.slides[2].places};
    ref_describe_products(call, call->op.code == TW_CONV_INTEGER, call->in[0].rank, shape);
}

/* The position of x that a tap joins with a place of y. */
static int64_t source_of(const ref_slide *slide, bool transposed, int64_t place, int64_t tap)
{
    int64_t position = ref_tap(slide, place, tap);
    if (transposed) {
        position = (place + slide->lead - tap * slide->gap) / slide->step;
        if (ref_tap(slide, position, tap) != place)
            return NOWHERE;
    }
    return position >= 0 && position < slide->length ? position : NOWHERE;
}

static int64_t count_taps(const struct convolution *conv)
{
    return conv->slides[0].taps * conv->slides[1].taps * conv->slides[2].taps;
}

/* Within one channel of x, for a place and a tap that count through all three axes. */
static int64_t pixel_of(const struct convolution *conv, int64_t place, int64_t tap)
{
    int64_t pixel = 0, step = 1;
    for (const ref_slide *slide = conv->slides + AXES; slide-- > conv->slides;) {
        const int64_t position =
            source_of(slide, conv->transposed, place % slide->places, tap % slide->taps);
        if (position == NOWHERE)
            return NOWHERE;
        pixel += position * step;
        step *= slide->length;
        place /= slide->places;
        tap /= slide->taps;
    }
    return pixel;
}

static void put_element(ref_call *call, const struct convolution *conv, int64_t index)
{
    const ref_slide *slides = conv->slides;
    const int64_t places = slides[0].places * slides[1].places * slides[2].places;
    const int64_t pixels = slides[0].length * slides[1].length * slides[2].length;
    const int64_t channels = call->out[0].tensor.shape[1], taps = count_taps(conv);
    const int64_t filter = index / places % channels, image = index / places / channels;
    const int64_t group = filter / conv->filters;
    struct ref_products products = ref_no_products(call, 0, filter);
    for (int64_t tap = 0; conv->depth && tap < taps; tap++) {
        const int64_t pixel = pixel_of(conv, index % places, tap);
        for (int64_t c = 0; c < conv->depth; c++) {
            const int64_t channel = group * conv->depth + c;
            const int64_t kernel = conv->transposed
                                       ? channel * conv->filters + filter - group * conv->filters
                                       : filter * conv->depth + c;
            if (pixel == NOWHERE)
                ref_multiply_padding(&products, kernel * taps + tap);
            else
                ref_multiply(&products, (image * call->in[0].shape[1] + channel) * pixels + pixel,
                             kernel * taps + tap);
        }
    }
    ref_put_products(call, index, &products, 1, 1, filter);
}

static void compute(ref_call *call)
{
    const struct convolution conv = convolution_of(call);
    for (int64_t index = 0, count = ref_count(&call->out[0].tensor); index < count; index++)
        if (ref_is_wanted(call, index))
            put_element(call, &conv, index);
}

int64_t ref_convolution_terms(const ref_call *call)
{
    const struct convolution conv = convolution_of(call);
    return conv.depth && conv.filters ? conv.depth * count_taps(&conv) : 0;
}

const ref_twin ref_conv = {derive, compute};
const ref_twin ref_conv_transpose = {derive, compute};
const ref_twin ref_conv_integer = {derive, compute};
const ref_twin ref_q_linear_conv = {derive, compute};
