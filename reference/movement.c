/* The movements that keep their shape, or only reorder or broadcast its axes. */
#include "reference/moving.h"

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

static bool in_triangle(const ref_call *call, ref_move *move)
{
    const int rank = call->in[0].rank;
    const int64_t diagonal = move->to[rank - 1] - move->to[rank - 2];
    return call->op.trilu.upper ? diagonal >= call->op.trilu.k : diagonal <= call->op.trilu.k;
}

static void trilu(ref_call *call)
{
    ref_rearrange(call, in_triangle, 0);
}

static int permuted(const ref_call *call, int axis)
{
    const tw_list *perm = &call->op.transpose.perm;
    return perm->count ? ref_axis(&call->in[0], perm->at[axis]) : call->in[0].rank - 1 - axis;
}

static void derive_transpose(ref_call *call)
{
    ref_tensor *y = ref_describe_moved(call, 0);
    for (int axis = 0; axis < y->rank; axis++)
        ref_take_axis(y, axis, &call->in[0], permuted(call, axis));
}

static bool from_permuted(const ref_call *call, ref_move *move)
{
    for (int axis = 0; axis < call->in[0].rank; axis++)
        move->from[permuted(call, axis)] = move->to[axis];
    return true;
}

static void transpose(ref_call *call)
{
    ref_rearrange(call, from_permuted, 0);
}

static void derive_expand(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    ref_tensor *y = ref_describe_moved(call, 0);
    if (call->asked[0].rank == TW_RANK_UNSET)
        return;
    y->rank = call->asked[0].rank;
    for (int axis = 0; axis < y->rank; axis++)
        y->shape[axis] = y->valid.end[axis] = call->asked[0].shape[axis];
    for (int axis = 0; axis < y->rank; axis++) {
        const int from = axis - (y->rank - x->rank);
        y->valid.begin[axis] = 0;
        if (from >= 0 && x->shape[from] == y->shape[axis])
            ref_take_axis(y, axis, x, from);
    }
}

static bool from_broadcast(const ref_call *call, ref_move *move)
{
    const ref_tensor *x = &call->in[0];
    const int new_axes = call->out[0].tensor.rank - x->rank;
    for (int axis = 0; axis < x->rank; axis++)
        move->from[axis] = x->shape[axis] == 1 ? 0 : move->to[new_axes + axis];
    return true;
}

static void expand(ref_call *call)
{
    ref_rearrange(call, from_broadcast, 0);
}

const ref_twin ref_copy = {derive, copy};
const ref_twin ref_shift = {derive, shift};
const ref_twin ref_trilu = {derive, trilu};
const ref_twin ref_transpose = {derive_transpose, transpose};
const ref_twin ref_expand = {derive_expand, expand};
