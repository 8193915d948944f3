#include "reference/writing.h"

static void derive(ref_call *call)
{
    ref_describe_broadcast(call, 0, TW_F32, 1);
}

/* A double that every float type rounds as it would the integer. Of one too long for a double, the
 * last bit that is kept stands for all that are dropped. */
static double to_be_rounded(int64_t integer)
{
    const uint64_t magnitude = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    if (magnitude >> DBL_MANT_DIG == 0)
        return (double)integer;
    return copysign((double)(magnitude / 2048 | (magnitude % 2048 != 0)) * 2048, (double)integer);
}

static void put_from_integer(ref_call *call, int64_t index, int64_t x)
{
    ref_output *y = &call->out[0];
    ref_type to = y->tensor.type;
    if (to->storage == TW_BOOL)
        ref_put(y, index, x != 0);
    else if (to->is_float)
        ref_put(y, index, to_be_rounded(x));
    else if (call->op.cast.overflow == TW_OVERFLOW_SATURATE)
        ref_put_bits(y, index, (uint64_t)(x < to->min ? to->min : x > to->max ? to->max : x));
    else
        ref_put_bits(y, index, (uint64_t)x);
}

static void put_from_float(ref_call *call, int64_t index, double x)
{
    ref_output *y = &call->out[0];
    ref_type to = y->tensor.type;
    ref_put(y, index, to->storage == TW_BOOL ? x != 0 : to->is_float ? x : trunc(x));
    if (call->flushes && x != 0 && ref_flush(x) == 0)
        ref_allow_flushed(y, index, 0);
}

static void cast(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    for (int64_t i = 0, count = ref_count(x); i < count; i++)
        if (x->type->is_float)
            put_from_float(call, i, ref_number(x, i));
        else
            put_from_integer(call, i, ref_whole(x, i));
}

const ref_twin ref_cast = {derive, cast};
