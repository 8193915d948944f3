/* The operators that choose among the elements of a line. */
#include <stdlib.h>

#include "reference/lines.h"

/* The order of two elements of a line, as a device that flushes may see it if `flushed`. */
struct order {
    const struct ref_line *line;
    int direction; /* 1 where the greatest wins, -1 where the least does */
    int of_nan;    /* 1 where a NaN beats every number, -1 where it loses */
    bool stored;   /* quantized elements are compared as their integers */
    bool flushed;
    bool signed_zeros; /* -0 is less than 0 */
};

static double number_at(const struct order *order, int64_t at)
{
    const double number = ref_meaning(order->line->tensor, ref_line_index(order->line, at));
    return order->flushed ? ref_flush(number) : number;
}

/* Above 0 if the element at `a` wins, below 0 if that at `b` does. */
static int compare(const struct order *order, int64_t a, int64_t b)
{
    const ref_tensor *x = order->line->tensor;
    if (!x->type->is_float && (!x->type->is_quantized || order->stored)) {
        const int64_t first = ref_whole(x, ref_line_index(order->line, a));
        const int64_t second = ref_whole(x, ref_line_index(order->line, b));
        return order->direction * ((first > second) - (first < second));
    }
    const double first = number_at(order, a), second = number_at(order, b);
    if (isnan(first) || isnan(second))
        return order->of_nan * (!isnan(second) - !isnan(first));
    if (order->signed_zeros && first == second)
        return order->direction * (!signbit(first) - !signbit(second));
    return order->direction * ((first > second) - (first < second));
}

static int64_t winner(const struct order *order, bool last)
{
    int64_t best = 0;
    for (int64_t at = 1; at < order->line->length; at++)
        if (compare(order, at, best) >= !last)
            best = at;
    return best;
}

static void put_extreme(ref_call *call, const struct ref_line *line, int64_t index, int direction)
{
    ref_output *y = &call->out[0];
    ref_type type = line->tensor->type;
    const struct order order = {line, direction, .of_nan = 1, .signed_zeros = true};
    y->match = call->strict ? REF_MATCH_VALUE : REF_MATCH_ANY_ZERO;
    if (!line->length) {
        ref_put(y, index, (double)-direction * INFINITY);
        return;
    }
    const int64_t best = winner(&order, false);
    if (!type->is_float && !type->is_quantized) {
        ref_put_bits(y, index, ref_load(type, line->tensor->data, ref_line_index(line, best)));
        return;
    }
    /* To a device that flushes, all subnormals are equal. */
    const double number = number_at(&order, best);
    const bool vague = call->flushes && !call->strict && fabs(number) < FLT_MIN;
    ref_put_real(y, index, number, vague ? 2 * FLT_MIN : REF_EXACT);
}

static void put_min(ref_call *call, const struct ref_line *line, int64_t index)
{
    put_extreme(call, line, index, -1);
}

static void put_max(ref_call *call, const struct ref_line *line, int64_t index)
{
    put_extreme(call, line, index, 1);
}

static void reduce_min(ref_call *call)
{
    ref_reduce(call, put_min);
}

static void reduce_max(ref_call *call)
{
    ref_reduce(call, put_max);
}

const ref_twin ref_reduce_min = {ref_derive_reduce, reduce_min};
const ref_twin ref_reduce_max = {ref_derive_reduce, reduce_max};

static bool may_flush(const ref_call *call)
{
    return call->flushes && !call->strict && call->in[0].type->is_float;
}

static void derive_arg(ref_call *call)
{
    const tw_arg_attrs *attrs = &call->op.arg;
    ref_describe_reduced(call, TW_S64, ref_one_axis(&call->in[0], attrs->axis), attrs->keepdims);
}

static void arg(ref_call *call)
{
    const tw_arg_attrs *attrs = &call->op.arg;
    const ref_tensor *x = &call->in[0];
    ref_output *y = &call->out[0];
    for (int64_t i = 0, count = ref_count(&y->tensor); i < count; i++) {
        const struct ref_line line = ref_line_of(x, ref_one_axis(x, attrs->axis), i);
        struct order order = {&line, call->op.code == TW_ARG_MAX ? 1 : -1, .of_nan = 1};
        ref_put_bits(y, i, (uint64_t)winner(&order, attrs->select_last_index));
        order.flushed = may_flush(call);
        if (order.flushed)
            ref_allow_flushed(y, i, (double)winner(&order, attrs->select_last_index));
    }
}

const ref_twin ref_arg_min = {derive_arg, arg};
const ref_twin ref_arg_max = {derive_arg, arg};

static void derive_top_k(ref_call *call)
{
    ref_tensor like = call->in[0];
    like.shape[(call->op.top_k.axis + like.rank) % like.rank] = call->op.top_k.k;
    ref_describe(call, 0, TW_DTYPE_UNSET, like.rank, like.shape);
    ref_inherit_quant(call, 0, 0);
    ref_describe(call, 1, TW_S64, like.rank, like.shape);
}

static int by_rank(const void *a, const void *b, void *order)
{
    const int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    const int wins = compare(order, first, second);
    return wins ? -wins : (first > second) - (first < second);
}

/* Leaves the line's k best first in `places`, in order. That has room for 2k, and is sorted and cut
 * back whenever it is full. */
static void find_best(struct order order, int64_t k, int64_t places[])
{
    int64_t held = 0;
    bool full = false;
    for (int64_t at = 0; at < order.line->length; at++) {
        if (!full || compare(&order, at, places[k - 1]) > 0)
            places[held++] = at;
        if (held < 2 * k && at < order.line->length - 1)
            continue;
        qsort_r(places, (size_t)held, sizeof *places, by_rank, &order);
        held = k;
        full = true;
    }
}

/* `results` is the line of the outputs. */
static void put_best(ref_call *call, struct order order, const struct ref_line *results,
                     int64_t places[])
{
    const ref_tensor *x = &call->in[0];
    find_best(order, results->length, places);
    for (int64_t at = 0; at < results->length; at++) {
        const uint64_t bits[] = {ref_load(x->type, x->data, ref_line_index(order.line, places[at])),
                                 (uint64_t)places[at]};
        for (ref_output *out = call->out; out < call->out + 2; out++)
            if (out->tensor.type && order.flushed)
                ref_store(out->tensor.type, out->flushed, ref_line_index(results, at),
                          bits[out - call->out]);
            else if (out->tensor.type)
                ref_put_bits(out, ref_line_index(results, at), bits[out - call->out]);
    }
}

static void top_k(ref_call *call)
{
    const tw_top_k_attrs *attrs = &call->op.top_k;
    const ref_tensor *x = &call->in[0], *y = &call->out[call->out[0].tensor.type ? 0 : 1].tensor;
    const struct ref_axes axes = ref_one_axis(x, attrs->axis);
    if (!ref_count(y))
        return;
    int64_t *places = calloc(2 * (size_t)attrs->k, sizeof *places);
    if (!places)
        abort(); /* which ends a worker, and is reported as this case's crash */
    call->out[0].match = REF_MATCH_BITS;
    for (int64_t i = 0, count = ref_line_count(x, axes); i < count; i++) {
        const struct ref_line line = ref_line_of(x, axes, i), results = ref_line_of(y, axes, i);
        const int direction = attrs->largest ? 1 : -1;
        struct order order = {&line, direction, .of_nan = direction, .stored = true};
        put_best(call, order, &results, places);
        order.flushed = may_flush(call);
        if (order.flushed)
            put_best(call, order, &results, places);
    }
    free(places);
}

const ref_twin ref_top_k = {derive_top_k, top_k};
