#include "reference/lines.h"

struct ref_axes ref_one_axis(const ref_tensor *x, int64_t axis)
{
    struct ref_axes axes = {0};
    axes.has[(axis + x->rank) % x->rank] = true;
    return axes;
}

struct ref_line ref_line_of(const ref_tensor *tensor, struct ref_axes axes, int64_t number)
{
    struct ref_line line = {.tensor = tensor, .length = 1};
    int64_t step = 1;
    for (int axis = tensor->rank - 1; axis >= 0; step *= tensor->shape[axis--]) {
        const int64_t length = tensor->shape[axis];
        if (axes.has[axis]) {
            line.shape[line.rank] = length;
            line.steps[line.rank++] = step;
            line.length *= length;
        } else {
            line.start += number % length * step;
            number /= length;
        }
    }
    return line;
}

int64_t ref_line_count(const ref_tensor *tensor, struct ref_axes axes)
{
    int64_t count = 1;
    for (int axis = 0; axis < tensor->rank; axis++)
        count *= axes.has[axis] ? 1 : tensor->shape[axis];
    return count;
}

int64_t ref_line_index(const struct ref_line *line, int64_t at)
{
    int64_t index = line->start;
    int axis = 0;
    for (; axis < line->rank - 1; at /= line->shape[axis++])
        index += at % line->shape[axis] * line->steps[axis];
    return index + at * line->steps[axis];
}

void ref_describe_reduced(ref_call *call, tw_dtype usual, struct ref_axes axes, bool keep)
{
    const ref_tensor *x = &call->in[0];
    int64_t shape[TW_MAX_RANK] = {0};
    int rank = 0;
    for (int axis = 0; axis < x->rank; axis++)
        if (!axes.has[axis])
            shape[rank++] = x->shape[axis];
        else if (keep)
            shape[rank++] = 1;
    ref_describe(call, 0, usual, rank, shape);
}

static struct ref_axes reduced_axes(const ref_call *call)
{
    const tw_reduce_attrs *attrs = &call->op.reduce;
    const int rank = call->in[0].rank;
    struct ref_axes axes = {0};
    for (int axis = 0; axis < rank; axis++) {
        axes.has[axis] = attrs->axes.count == 0 && !attrs->noop_with_empty_axes;
        for (int i = 0; i < attrs->axes.count; i++)
            axes.has[axis] |= attrs->axes.at[i] == axis || attrs->axes.at[i] == axis - rank;
    }
    return axes;
}

static tw_quant widest_channel(const tw_quant *quant)
{
    if (!quant->count)
        return (tw_quant){.scale = 1};
    int64_t widest = 0;
    for (int64_t i = 1; i < quant->count; i++)
        if (quant->scales[i] > quant->scales[widest])
            widest = i;
    return (tw_quant){.scale = quant->scales[widest], .zero = quant->zeros[widest]};
}

void ref_derive_reduce(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    const struct ref_axes axes = reduced_axes(call);
    ref_describe_reduced(call, TW_DTYPE_UNSET, axes, call->op.reduce.keepdims);
    ref_inherit_quant(call, 0, 0);
    if (call->asked[0].type || !x->type->is_quantized || !x->quant.per_axis)
        return;
    tw_quant *quant = &call->out[0].tensor.quant;
    const int channels = (x->quant.axis + x->rank) % x->rank;
    quant->axis = 0;
    for (int axis = 0; axis < channels; axis++)
        quant->axis += call->op.reduce.keepdims || !axes.has[axis];
    if (axes.has[channels])
        *quant = widest_channel(&x->quant);
}

void ref_reduce(ref_call *call, ref_put_line *put)
{
    const struct ref_axes axes = reduced_axes(call);
    for (int64_t i = 0, count = ref_count(&call->out[0].tensor); i < count; i++) {
        const struct ref_line line = ref_line_of(&call->in[0], axes, i);
        put(call, &line, i);
    }
}
