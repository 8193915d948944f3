/* Indexing, describing outputs and putting results. */
#include <string.h>

#include "reference/writing.h"

#define TWIN(CODE, name, family, form, types, formula) [TW_##CODE] = &ref_##name,

const ref_twin *ref_twin_of(tw_opcode code)
{
    static const ref_twin *const twins[] = {TW_OPERATOR_LIST(TWIN)};
    return twins[code];
}

int64_t ref_count(const ref_tensor *tensor)
{
    int64_t count = 1;
    for (int axis = 0; axis < tensor->rank; axis++)
        count *= tensor->shape[axis];
    return count;
}

int64_t ref_source_index(const ref_tensor *in, const ref_tensor *out, int64_t index)
{
    if (in->rank == out->rank && !memcmp(in->shape, out->shape, sizeof in->shape))
        return index;
    int64_t source = 0, step = 1;
    for (int back = 1; back <= in->rank && back <= out->rank; back++) {
        const int64_t length = out->shape[out->rank - back], own = in->shape[in->rank - back];
        if (own > 1)
            source += index % length * step;
        index /= length;
        step *= own;
    }
    return source;
}

static int64_t channel_of(const ref_tensor *tensor, int64_t index)
{
    const int channel_axis = (tensor->quant.axis + tensor->rank) % tensor->rank;
    for (int axis = tensor->rank - 1; axis > channel_axis; axis--)
        index /= tensor->shape[axis];
    return index % tensor->shape[channel_axis];
}

float ref_scale_at(const ref_tensor *tensor, int64_t index)
{
    const tw_quant *quant = &tensor->quant;
    return quant->per_axis ? quant->scales[channel_of(tensor, index)] : quant->scale;
}

int32_t ref_zero_at(const ref_tensor *tensor, int64_t index)
{
    const tw_quant *quant = &tensor->quant;
    if (!tensor->type->is_quantized)
        return 0;
    return quant->per_axis ? quant->zeros[channel_of(tensor, index)] : quant->zero;
}

void ref_describe(ref_call *call, int output, tw_dtype usual, int rank, const int64_t shape[])
{
    if (!call->asked[output].wanted)
        return;
    ref_tensor *out = &call->out[output].tensor;
    *out = (ref_tensor){
        .type = call->asked[output].type, .rank = rank, .quant = call->asked[output].quant};
    if (!out->type)
        out->type = tw_dtype_describe(usual);
    for (int axis = 0; axis < rank; axis++)
        out->shape[axis] = out->valid.end[axis] = shape[axis];
}

void ref_inherit_quant(ref_call *call, int output, int input)
{
    if (call->asked[output].wanted && !call->asked[output].type) {
        call->out[output].tensor.type = call->in[input].type;
        call->out[output].tensor.quant = call->in[input].quant;
    }
}

static void intersect_valid(ref_tensor *out, const ref_tensor *in)
{
    for (int back = 1; back <= in->rank; back++) {
        const int ours = out->rank - back, theirs = in->rank - back;
        if (in->shape[theirs] != out->shape[ours])
            continue;
        if (in->valid.begin[theirs] > out->valid.begin[ours])
            out->valid.begin[ours] = in->valid.begin[theirs];
        if (in->valid.end[theirs] < out->valid.end[ours])
            out->valid.end[ours] = in->valid.end[theirs];
    }
}

void ref_describe_broadcast(ref_call *call, int output, tw_dtype usual, int inputs)
{
    int rank = 0;
    for (int i = 0; i < inputs; i++)
        if (call->in[i].rank > rank)
            rank = call->in[i].rank;
    int64_t shape[TW_MAX_RANK] = {1, 1, 1, 1, 1, 1, 1, 1};
    for (const ref_tensor *in = call->in; in < call->in + inputs; in++)
        for (int back = 1; back <= in->rank; back++)
            if (in->shape[in->rank - back] != 1)
                shape[rank - back] = in->shape[in->rank - back];
    ref_describe(call, output, usual, rank, shape);
    for (int i = 0; call->asked[output].wanted && i < inputs; i++)
        intersect_valid(&call->out[output].tensor, &call->in[i]);
}

void ref_put_quantized(ref_output *out, int64_t index, double real, double gathered)
{
    const ref_tensor *y = &out->tensor;
    out->rounding = REF_QUANTIZING;
    ref_put(out, index,
            (isnan(real) ? 0 : rint(real / ref_scale_at(y, index))) + ref_zero_at(y, index));
    ref_allow_error(out, index, real, gathered == REF_EXACT ? 0 : gathered);
}

void ref_allow_outward(ref_output *out, int64_t index, double gathered)
{
    if (out->outward)
        out->outward[index] = gathered;
}

void ref_allow_flushed(ref_output *out, int64_t index, double value)
{
    if (out->flushed)
        ref_store(out->tensor.type, out->flushed, index, ref_encode(out->tensor.type, value));
}
