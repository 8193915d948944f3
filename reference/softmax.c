/* softmax and log_softmax. */
#include "reference/normalization.h"

/* The terms are exp(x - top). */
struct total {
    double top, sum;
    double slack; /* in the exponents, for an algorithm that rounds at the size of x */
    double share; /* of the sum, that it may be off by */
};

/* How far a term may be off, as a share of it. */
static double term_share(const ref_call *call, const struct total *total, double distance)
{
    return ((call->strict ? 3 : 4) * fabs(distance) + 6) * REF_UNIT + total->slack;
}

static struct total total_of(const ref_call *call, const struct norm_row *row)
{
    const ref_tensor *x = &call->in[0];
    struct total total = {.top = -INFINITY};
    for (int64_t i = 0; i < row->length; i++)
        total.top = fmax(total.top, norm_real(x, norm_index(row, i)));
    if (!call->strict)
        total.slack = 2 * REF_UNIT * fmin(fabs(total.top), x->type->is_float ? 0x1p14 : INFINITY);

    double terms = 0, error = 0;
    for (int64_t i = 0; i < row->length; i++) {
        const double distance = norm_real(x, norm_index(row, i)) - total.top, term = exp(distance);
        total.sum += term;
        if (term > 0) {
            terms++;
            error += term * term_share(call, &total, distance);
        }
    }
    /* An online softmax may scale its sum again at each term. */
    total.share =
        error / total.sum + (call->strict ? 1 : 8) * norm_additions(call, terms) * REF_UNIT;
    return total;
}

/* Shares that are too large to add as they are. */
static double compounded(double share)
{
    return share < 0.5 ? share / (1 - share) : REF_UNJUDGED;
}

/* Beside +infinity, a stable algorithm may as well take the other terms as nothing. */
static void put(ref_call *call, int64_t index, const struct total *total, double y, double error)
{
    const double x = norm_real(&call->in[0], index);
    if (!call->strict && total->top == INFINITY && x < INFINITY)
        error = REF_UNJUDGED;
    else if (isnan(y) || x == -INFINITY)
        error = NAN;
    ref_put_real(&call->out[0], index, y, isnan(error) ? REF_EXACT : error / REF_UNIT);
}

static void softmax_of(ref_call *call, const struct norm_row *row)
{
    const struct total total = total_of(call, row);
    for (int64_t column = 0; column < row->length; column++) {
        const int64_t i = norm_index(row, column);
        const double distance = norm_real(&call->in[0], i) - total.top;
        const double y = exp(distance) / total.sum;
        const double share = term_share(call, &total, distance) + total.share;
        put(call, i, &total, y, y > 0 ? y * compounded(share) : 0);
    }
}

static void softmax(ref_call *call)
{
    call->out[0].match = REF_MATCH_ANY_ZERO;
    norm_each_along(call, call->op.softmax.axis, softmax_of);
}

const ref_twin ref_softmax = {norm_derive, softmax};

static void log_softmax_of(ref_call *call, const struct norm_row *row)
{
    const struct total total = total_of(call, row);
    const double logarithm = log(total.sum), error = compounded(total.share) + total.slack;
    for (int64_t column = 0; column < row->length; column++) {
        const int64_t i = norm_index(row, column);
        const double y = norm_real(&call->in[0], i) - total.top - logarithm;
        /* A result is an f32 before it is quantized. */
        const bool overflows = call->in[0].type->is_quantized && isinf((float)y);
        put(call, i, &total, overflows ? -INFINITY : y, error);
    }
}

static void log_softmax(ref_call *call)
{
    call->out[0].match = REF_MATCH_ANY_ZERO;
    norm_each_along(call, call->op.softmax.axis, log_softmax_of);
}

const ref_twin ref_log_softmax = {norm_derive, log_softmax};
