#include "kernels/engines/moments.cl"

#define SCALARS MOMENT_SCALARS

INLINE void start(struct state *state, float first, float root_epsilon, float shrink,
                  float half_mean, float inverse)
{
    *state = start_moments(first, root_epsilon, shrink, half_mean, inverse);
}

INLINE floats map(const struct state *state, floats x)
{
    return (distance_of(state, x) - state->mean) * state->gain;
}

#include "kernels/engines/row.cl"

/* lint: 8 -DT=bf16 */
