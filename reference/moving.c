#include "reference/moving.h"

#include <string.h>

int64_t ref_index_of(const ref_tensor *tensor, const int64_t at[])
{
    int64_t index = 0;
    for (int axis = 0; axis < tensor->rank; axis++)
        index = index * tensor->shape[axis] + at[axis];
    return index;
}

/* As `cast` or `quantize` would store it. */
static double stored_filler(const ref_tensor *y, int64_t index, double filler)
{
    if (y->type->is_quantized) {
        const float steps = (float)filler / ref_scale_at(y, index);
        return (isnan(steps) ? 0 : rint((double)steps)) + ref_zero_at(y, index);
    }
    return y->type->is_float ? filler : y->type->storage == TW_BOOL ? filler != 0 : trunc(filler);
}

static void rearrange_output(ref_call *call, int output, ref_origin *origin, double filler)
{
    ref_output *out = &call->out[output];
    const ref_tensor *y = &out->tensor;
    ref_move move = {.output = output};
    out->match = REF_MATCH_BITS;
    for (int64_t i = 0, count = ref_count(y); i < count; i++) {
        move.input = 0;
        memcpy(move.from, move.to, sizeof move.from);
        if (origin(call, &move)) {
            const ref_tensor *x = &call->in[move.input];
            ref_put_bits(out, i, ref_load(x->type, x->data, ref_index_of(x, move.from)));
        } else {
            ref_put(out, i, stored_filler(y, i, filler));
        }
        for (int axis = y->rank - 1; axis >= 0 && ++move.to[axis] == y->shape[axis]; axis--)
            move.to[axis] = 0;
    }
}

void ref_rearrange(ref_call *call, ref_origin *origin, double filler)
{
    for (int output = 0; output < REF_MAX_OUTPUTS; output++)
        if (call->out[output].tensor.type)
            rearrange_output(call, output, origin, filler);
}

ref_tensor *ref_describe_moved(ref_call *call, int output)
{
    ref_tensor *y = &call->out[output].tensor;
    *y = call->in[0];
    y->data = NULL;
    return y;
}

void ref_take_axis(ref_tensor *y, int to, const ref_tensor *x, int from)
{
    y->shape[to] = x->shape[from];
    y->valid.begin[to] = x->valid.begin[from];
    y->valid.end[to] = x->valid.end[from];
    if (x->quant.per_axis && ref_axis(x, x->quant.axis) == from)
        y->quant.axis = to;
}

void ref_set_axis(ref_tensor *y, int axis, int64_t length)
{
    y->valid.begin[axis] = 0;
    y->valid.end[axis] = y->shape[axis] = length;
    if (y->quant.per_axis && ref_axis(y, y->quant.axis) == axis)
        y->quant.count = length;
}
