/* A state stands for exp(top) * sum, where `top` is its greatest term. A NaN goes on in the sum. */
#define FIELDS(X) X(top, float) X(sum, float)
#include "kernels/engines/reduce.cl"

INLINE struct state neutral(const struct how *how)
{
    return (struct state){(floats)-INFINITY, (floats)0};
}

INLINE struct state lift(const struct how *how, floats x, longs index)
{
    return (struct state){x, (floats)1};
}

INLINE struct state merge(const struct how *how, struct state a, struct state b)
{
    /* Equal infinities have no difference. */
    const floats share = a.top == b.top ? (floats)1 : exp(-fabs(a.top - b.top));
    const ints leads = a.top > b.top;
    return (struct state){leads ? a.top : b.top,
                          (leads ? a.sum : b.sum) + (leads ? b.sum : a.sum) * share};
}

INLINE floats finish(const struct how *how, struct state state)
{
    return state.top + log(state.sum);
}

/* lint: 4 -DT=f32 -DTO=f32 -DQUANTIZED=0 -DSTRIP=1 */
