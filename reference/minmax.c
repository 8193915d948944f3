#include "reference/minmax.h"

int64_t ref_batch_count(const ref_tensor *x)
{
    int64_t count = 1;
    for (int axis = 0; axis < x->rank - 3; axis++)
        count *= x->shape[axis];
    return count;
}

int64_t ref_batch_size(const ref_tensor *x)
{
    return x->shape[x->rank - 3] * x->shape[x->rank - 2] * x->shape[x->rank - 1];
}

struct ref_range ref_batch_range(const ref_tensor *x, int64_t batch)
{
    const int64_t size = ref_batch_size(x);
    struct ref_range range = {0, 0};
    bool first = true;
    for (int64_t i = batch * size; i < (batch + 1) * size; i++) {
        const double value = ref_number(x, i);
        if (isnan(value))
            continue;
        if (first || value < range.min)
            range.min = value;
        if (first || value > range.max)
            range.max = value;
        first = false;
    }
    return range;
}

static void derive(ref_call *call)
{
    ref_describe(call, 0, TW_F32, 2, (int64_t[]){ref_batch_count(&call->in[0]), 2});
}

static void put_end(ref_call *call, int64_t index, double end)
{
    ref_put(&call->out[0], index, end);
    /* A device that compares subnormals as zeros may pick any of them. */
    if (call->flushes && ref_flush(end) == 0)
        ref_allow_error(&call->out[0], index, 0, FLT_MIN - FLT_TRUE_MIN);
}

static void minmax(ref_call *call)
{
    call->out[0].match = REF_MATCH_ANY_ZERO;
    for (int64_t batch = 0; batch < ref_batch_count(&call->in[0]); batch++) {
        const struct ref_range range = ref_batch_range(&call->in[0], batch);
        put_end(call, 2 * batch, range.min);
        put_end(call, 2 * batch + 1, range.max);
    }
}

const ref_twin ref_minmax = {derive, minmax};
