/* softmax, and with LOGARITHM log_softmax. Pass 0 finds the greatest element, and pass 1 sums the
 * exponentials of the distances from it, none of which is above 1. */
#include "kernels/engines/row_coding.cl"

#define PASSES 2
#define FOLD(pass, side) ((pass) == 0 && (side) == 0 ? FOLD_MAX : FOLD_SUM)

/* `unit` is the size of a step of x, and `octaves` is that over ln 2. */
#define SCALARS(X) X(unit, float) X(octaves, float) CODING_SCALARS(X)

struct state {
    float unit, octaves;
    struct coding coding;
    float top, total; /* the sum's logarithm, or else its reciprocal */
};

#if ALIGNED
#define two_to_the exp2
#else
/* For t <= 0, within 4 * 2^-24. A CPU driver's exp2 is a call for each vector. The power is
 * built 64 octaves up, so that a product rounds it to a subnormal; at the lowest its bits are 0. */
INLINE floats two_to_the(floats t)
{
    const floats within = t < -191.0f ? -191.0f : t;
    const ints whole = round_to_even(within);
    const floats f = within - difference(whole, 0.0f);
    floats series = f * 0.0013264727f + 0.009671513f;
    series = series * f + 0.055507336f;
    series = series * f + 0.24022242f;
    series = series * f + 0.693147f;
    return (series * f + 1) * AS(float, (whole + 191) << 23) * 0x1p-64f;
}
#endif

INLINE void start(struct state *state, float first, float unit, float octaves, float x_zero,
                  float y_scale, float y_zero)
{
    *state = (struct state){unit, octaves, .coding = {x_zero, y_scale, y_zero}};
}

/* A NaN, +infinity, or a row of only -infinity makes some term NaN, and so all of y. */
INLINE floats exponential(const struct state *state, floats steps)
{
    return two_to_the((steps - state->top) * state->octaves);
}

INLINE void terms(int pass, const struct state *state, VALUES(T) x, floats *pair)
{
    const floats steps = STEPS_OF(state->coding, x);
    pair[0] = pass == 0 ? steps : exponential(state, steps);
    pair[1] = 0;
}

INLINE void conclude(int pass, struct state *state, float2 folded)
{
    if (pass == 0)
        state->top = folded.x;
    else
        state->total = LOGARITHM ? log(folded.x) : 1 / folded.x;
}

INLINE VALUES(T) map(const struct state *state, VALUES(T) x)
{
    const floats steps = STEPS_OF(state->coding, x);
#if LOGARITHM
    return CODED(state->coding, (steps - state->top) * state->unit - state->total);
#else
    return CODED(state->coding, exponential(state, steps) * state->total);
#endif
}

#include "kernels/engines/row.cl"

/* lint: 8 -DT=f16 -DLOGARITHM=0 */
/* lint: 16 -DT=s8 -DQUANTIZED=1 -DLOGARITHM=1 */
