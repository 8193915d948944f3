#include "reference/writing.h"

/* How two numbers can stand to each other. A relation is the set of those in which it holds. */
enum { BELOW = 1, SAME = 2, ABOVE = 4, UNORDERED = 8 };

#define STANDING(a, b) ((a) < (b) ? BELOW : (a) > (b) ? ABOVE : (a) == (b) ? SAME : UNORDERED)

static void derive(ref_call *call)
{
    ref_describe_broadcast(call, 0, TW_U8, 2);
}

static void compare(ref_call *call, int relation)
{
    const ref_tensor *a = &call->in[0], *b = &call->in[1];
    ref_output *y = &call->out[0];
    const int truth = y->tensor.type->storage == TW_BOOL ? 1 : 255;
    for (int64_t i = 0, count = ref_count(&y->tensor); i < count; i++) {
        const int64_t in_a = ref_source_index(a, &y->tensor, i);
        const int64_t in_b = ref_source_index(b, &y->tensor, i);
        if (!a->type->is_float && !a->type->is_quantized) {
            const int64_t p = ref_whole(a, in_a), q = ref_whole(b, in_b);
            ref_put(y, i, relation & STANDING(p, q) ? truth : 0);
            continue;
        }
        const double p = ref_meaning(a, in_a), q = ref_meaning(b, in_b);
        const bool holds = relation & STANDING(p, q);
        ref_put(y, i, holds ? truth : 0);
        if (!call->flushes)
            continue;
        const double p0 = ref_flush(p), q0 = ref_flush(q);
        const int possible = STANDING(p0, q) | STANDING(p, q0) | STANDING(p0, q0);
        if (possible & (holds ? ~relation : relation))
            ref_allow_flushed(y, i, holds ? 0 : truth);
    }
}

#define COMPARISON(name, relation)   \
    static void name(ref_call *call) \
    {                                \
        compare(call, relation);     \
    }                                \
    const ref_twin ref_##name = {derive, name}

COMPARISON(equal, SAME);
COMPARISON(not_equal, BELOW | ABOVE | UNORDERED);
COMPARISON(greater, ABOVE);
COMPARISON(greater_or_equal, ABOVE | SAME);
COMPARISON(less, BELOW);
COMPARISON(less_or_equal, BELOW | SAME);
