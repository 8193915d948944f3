/* Broadcasting for the binary family, and the operators that only choose an element. */
#include "reference/binary.h"

/* y is like this input. A quantized axis keeps its place from the end. */
static void derive_like(ref_call *call, int input)
{
    const ref_tensor *like = &call->in[input];
    ref_tensor *y = &call->out[0].tensor;
    ref_describe_broadcast(call, 0, like->type->storage, REF_MAX_INPUTS);
    ref_inherit_quant(call, 0, input);
    if (!call->asked[0].type && y->quant.axis >= 0)
        y->quant.axis += y->rank - like->rank;
}

static void derive(ref_call *call)
{
    derive_like(call, 0);
}

static int64_t source_of(const ref_call *call, int input, int64_t index)
{
    return ref_source_index(&call->in[input], &call->out[0].tensor, index);
}

static void pairwise(ref_call *call)
{
    const bool real = ref_is_real(call->in[0].type);
    for (int64_t i = 0, count = ref_count(&call->out[0].tensor); i < count; i++)
        (real ? ref_put_real_pair : ref_put_integer_pair)(call, i, source_of(call, 0, i),
                                                          source_of(call, 1, i));
}

const ref_twin ref_add = {derive, pairwise}, ref_sub = {derive, pairwise},
               ref_mul = {derive, pairwise}, ref_squared_difference = {derive, pairwise},
               ref_p_relu = {derive, pairwise}, ref_div = {derive, pairwise},
               ref_mod = {derive, pairwise}, ref_pow = {derive, pairwise},
               ref_hypot = {derive, pairwise}, ref_atan2 = {derive, pairwise},
               ref_bitwise_and = {derive, pairwise}, ref_bitwise_or = {derive, pairwise},
               ref_bitwise_xor = {derive, pairwise}, ref_bit_shift = {derive, pairwise};

static void logical(ref_call *call)
{
    ref_output *y = &call->out[0];
    const tw_opcode code = call->op.code;
    for (int64_t i = 0, count = ref_count(&y->tensor); i < count; i++) {
        const bool a = ref_whole(&call->in[0], source_of(call, 0, i));
        const bool b = ref_whole(&call->in[1], source_of(call, 1, i));
        const bool holds = code == TW_AND ? a && b : code == TW_OR ? a || b : a != b;
        ref_put_bits(y, i, holds ? (uint64_t)y->tensor.type->max : 0);
    }
}

const ref_twin ref_and = {derive, logical}, ref_or = {derive, logical}, ref_xor = {derive, logical};

#define BEATS(call, x, best) ((call)->op.code == TW_MAX ? (x) > (best) : (x) < (best))

static void put_real_extremum(ref_call *call, int64_t index)
{
    double best = 0;
    for (int input = 0; input < REF_MAX_INPUTS; input++) {
        if (!call->in[input].type)
            continue;
        const double x = ref_meaning(&call->in[input], source_of(call, input, index));
        if (input == 0 || isnan(x) || BEATS(call, x, best))
            best = x;
    }
    /* A device that compares subnormals as zeros may pick any of them. */
    if (call->flushes && ref_flush(best) == 0 && call->in[0].type->is_float) {
        ref_put(&call->out[0], index, best);
        ref_allow_error(&call->out[0], index, 0, FLT_MIN - FLT_TRUE_MIN);
    } else {
        ref_put_real(&call->out[0], index, best, REF_EXACT);
    }
}

static void put_integer_extremum(ref_call *call, int64_t index)
{
    int64_t best = 0;
    for (int input = 0; input < REF_MAX_INPUTS; input++) {
        if (!call->in[input].type)
            continue;
        const int64_t x = ref_whole(&call->in[input], source_of(call, input, index));
        if (input == 0 || BEATS(call, x, best))
            best = x;
    }
    ref_put_bits(&call->out[0], index, (uint64_t)best);
}

static void extremum(ref_call *call)
{
    call->out[0].match = REF_MATCH_ANY_ZERO;
    for (int64_t i = 0, count = ref_count(&call->out[0].tensor); i < count; i++)
        (ref_is_real(call->in[0].type) ? put_real_extremum : put_integer_extremum)(call, i);
}

const ref_twin ref_min = {derive, extremum}, ref_max = {derive, extremum};

static void derive_where(ref_call *call)
{
    derive_like(call, 1);
}

static void where(ref_call *call)
{
    call->out[0].match = REF_MATCH_BITS;
    for (int64_t i = 0, count = ref_count(&call->out[0].tensor); i < count; i++) {
        const int input = ref_whole(&call->in[0], source_of(call, 0, i)) ? 1 : 2;
        const ref_tensor *chosen = &call->in[input];
        ref_put_bits(&call->out[0], i,
                     ref_load(chosen->type, chosen->data, source_of(call, input, i)));
    }
}

const ref_twin ref_where = {derive_where, where};
