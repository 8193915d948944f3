/* The image operators that need no border: they map pixels, count them or sum them. */
#include <stdlib.h>

#include "reference/image.h"

static void derive_threshold(ref_call *call)
{
    ref_describe_broadcast(call, 0, TW_U8, 1);
}

static void threshold(ref_call *call)
{
    const tw_threshold_attrs *attrs = &call->op.threshold;
    for (int64_t i = 0, count = ref_count(&call->in[0]); i < count; i++) {
        const int64_t x = ref_whole(&call->in[0], i);
        const bool holds = attrs->type == TW_THRESHOLD_BINARY
                               ? x > attrs->value
                               : attrs->lower <= x && x <= attrs->upper;
        ref_put(&call->out[0], i, (double)(holds ? attrs->true_value : attrs->false_value));
    }
}

const ref_twin ref_threshold = {derive_threshold, threshold};

static void derive_abs_diff(ref_call *call)
{
    const bool bytes = call->in[0].type->storage == TW_U8 && call->in[1].type->storage == TW_U8;
    ref_describe_broadcast(call, 0, bytes ? TW_U8 : TW_S16, 2);
}

/* Putting a result saturates it. */
static void abs_diff(ref_call *call)
{
    for (int64_t i = 0, count = ref_count(&call->in[0]); i < count; i++)
        ref_put(&call->out[0], i,
                (double)llabs(ref_whole(&call->in[0], i) - ref_whole(&call->in[1], i)));
}

const ref_twin ref_abs_diff = {derive_abs_diff, abs_diff};

static void derive_histogram(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    const int last = x->rank - 2;
    int64_t shape[TW_MAX_RANK] = {0};
    for (int axis = 0; axis <= last; axis++)
        shape[axis] = axis < last ? x->shape[axis] : call->op.histogram.bins;
    ref_describe(call, 0, TW_U32, last + 1, shape);
    tw_box *valid = &call->out[0].tensor.valid;
    for (int axis = 0; axis < last; axis++) {
        valid->begin[axis] = x->valid.begin[axis];
        valid->end[axis] = x->valid.end[axis];
    }
}

static bool is_valid(const ref_tensor *x, int64_t row, int64_t column)
{
    return ref_is_known(x, TW_BORDER_UNDEFINED, x->rank - 2, row) &&
           ref_is_known(x, TW_BORDER_UNDEFINED, x->rank - 1, column);
}

static void put_wrapped(ref_output *y, int64_t index, int64_t value)
{
    ref_put_bits(y, index, (uint32_t)value);
}

static void histogram(ref_call *call)
{
    const tw_histogram_attrs *attrs = &call->op.histogram;
    ref_output *y = &call->out[0];
    for (int64_t i = 0, count = ref_count(&y->tensor); i < count; i++)
        ref_put(y, i, 0);
    for (int64_t n = 0; n < ref_image_count(&call->in[0]); n++) {
        const ref_image x = ref_image_of(&call->in[0], n);
        for (int64_t i = 0; i < x.height * x.width; i++) {
            const int64_t value = ref_whole(x.tensor, x.first + i) - attrs->offset;
            if (value < 0 || value >= attrs->range || !is_valid(x.tensor, i / x.width, i % x.width))
                continue;
            const int64_t bin = n * attrs->bins + value * attrs->bins / attrs->range;
            put_wrapped(y, bin, ref_whole(&y->tensor, bin) + 1);
        }
    }
}

const ref_twin ref_histogram = {derive_histogram, histogram};

static void derive_integral_image(ref_call *call)
{
    ref_describe_broadcast(call, 0, TW_U32, 1);
    ref_tensor *y = &call->out[0].tensor;
    if (y->valid.begin[y->rank - 2] > 0 || y->valid.begin[y->rank - 1] > 0)
        y->valid = (tw_box){0};
}

/* Each sum is the one above it, and its own row so far. */
static void integral_image(ref_call *call)
{
    ref_output *y = &call->out[0];
    for (int64_t n = 0; ref_count(&y->tensor) && n < ref_image_count(&y->tensor); n++) {
        const ref_image x = ref_image_of(&call->in[0], n);
        for (int64_t row = 0; row < x.height; row++)
            for (int64_t column = 0, so_far = 0; column < x.width; column++) {
                const int64_t index = ref_pixel_index(&x, row, column);
                so_far += ref_pixel(&x, row, column);
                put_wrapped(y, index, so_far + (row ? ref_whole(&y->tensor, index - x.width) : 0));
            }
    }
}

const ref_twin ref_integral_image = {derive_integral_image, integral_image};
