#include "reference/writing.h"

static void derive(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    ref_describe_broadcast(call, 0, TW_DTYPE_UNSET, 1);
    call->out[0].tensor.type = x->type;
    call->out[0].tensor.quant = x->quant;
}

static void copy(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    ref_output *y = &call->out[0];
    y->match = REF_MATCH_BITS;
    for (int64_t i = 0, count = ref_count(x); i < count; i++)
        ref_put_bits(y, i, ref_load(x->type, x->data, i));
}

static void shift(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    ref_output *y = &call->out[0];
    const int64_t by = call->op.shift.by, width = x->shape[x->rank - 1];
    y->match = REF_MATCH_BITS;
    for (int64_t i = 0, count = ref_count(x); i < count; i++)
        if (i % width < by)
            ref_put(y, i, ref_zero_at(x, i));
        else
            ref_put_bits(y, i, ref_load(x->type, x->data, i - by));
}

const ref_twin ref_copy = {derive, copy};
const ref_twin ref_shift = {derive, shift};
