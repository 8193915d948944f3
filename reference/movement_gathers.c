/* The movements that a tensor of indices directs. */
#include "reference/moving.h"

/* Follows the index at this place of `indices`, and says whether it is in range. */
static bool follow_index(const ref_call *call, const int64_t at[], int axis, ref_move *move)
{
    const ref_tensor *indices = &call->in[1];
    const int64_t length = call->in[0].shape[axis];
    const int64_t index = ref_whole(indices, ref_index_of(indices, at));
    move->from[axis] = index < 0 ? index + length : index;
    return index >= -length && index < length;
}

static void derive_gather(ref_call *call)
{
    const ref_tensor *x = &call->in[0], *indices = &call->in[1];
    ref_tensor *y = ref_describe_moved(call, 0);
    y->rank = ref_axis(x, call->op.gather.axis);
    const int gathered = y->rank;
    for (int axis = 0; axis < gathered; axis++)
        ref_take_axis(y, axis, x, axis);
    for (int axis = 0; axis < indices->rank; axis++)
        ref_take_axis(y, y->rank++, indices, axis);
    for (int axis = gathered + 1; axis < x->rank; axis++)
        ref_take_axis(y, y->rank++, x, axis);
}

static bool from_gathered(const ref_call *call, ref_move *move)
{
    const int gathered = ref_axis(&call->in[0], call->op.gather.axis);
    for (int axis = gathered + 1; axis < call->in[0].rank; axis++)
        move->from[axis] = move->to[axis - 1 + call->in[1].rank];
    return follow_index(call, &move->to[gathered], gathered, move);
}

static void gather(ref_call *call)
{
    ref_rearrange(call, from_gathered, 0);
}

static void derive_gather_elements(ref_call *call)
{
    const ref_tensor *x = &call->in[0], *indices = &call->in[1];
    ref_tensor *y = ref_describe_moved(call, 0);
    for (int axis = 0; axis < y->rank; axis++) {
        ref_set_axis(y, axis, indices->shape[axis]);
        ref_take_axis(y, axis, indices, axis);
        if (axis == ref_axis(x, call->op.gather_elements.axis))
            continue;
        if (x->valid.begin[axis] > y->valid.begin[axis])
            y->valid.begin[axis] = x->valid.begin[axis];
        if (x->valid.end[axis] < y->valid.end[axis])
            y->valid.end[axis] = x->valid.end[axis];
    }
}

static bool from_element(const ref_call *call, ref_move *move)
{
    return follow_index(call, move->to, ref_axis(&call->in[0], call->op.gather_elements.axis),
                        move);
}

static void gather_elements(ref_call *call)
{
    ref_rearrange(call, from_element, 0);
}

const ref_twin ref_gather = {derive_gather, gather};
const ref_twin ref_gather_elements = {derive_gather_elements, gather_elements};
