/* The row engine's passes: a lane folds the terms of its share of a row. */
#include "kernels/engines/fold.cl"
#include "kernels/engines/row_share.cl"

INLINE void tally_vectors(struct tally *tally, int pass, const struct state *state,
                          const RAW(T) raw[], int count, struct stretch stretch)
{
    FOR_EACH_IN(stretch, count) {
        floats pair[SIDES];
        terms(pass, state, VALUES_OF(T, raw[turn]), pair);
        tally_add(tally, pass, pair);
    }
}

INLINE void tally_tail(struct tally *tally, int pass, const struct state *state,
                       __global const BITS(T) * x, long stride, struct share share)
{
    ELEMENTS(int) number;
    FOR_EACH(i, WIDTH)
        number.at[i] = i;
    FOR_EACH_GATHER(long, share.tail, share.end, share.lane, share.lanes) {
        const int count = gathered_count(column, share.end, share.lanes);
        floats pair[SIDES];
        terms(pass, state, DECODE(T, GATHER(T, x + column * stride, share.lanes * stride, count)),
              pair);
        FOR_EACH_SIDE
            pair[side] = number.all < count ? pair[side] : (floats)NEUTRAL(FOLD(pass, side));
        tally_add(tally, pass, pair);
        tally_turn(tally, pass);
    }
}

/* A later pass finds its run in the cache, so meanwhile memory can bring y. */
INLINE void tally_run(struct tally *tally, int pass, const struct state *state,
                      __global const BITS(T) * x, long stride, __global const BITS(T) * y,
                      struct share share)
{
    FOR_EACH_TURN(long, FIRST_VECTOR(share), PITCH(share), share.tail) {
        RAW(T) raw[UNROLL];
        load_vectors(raw, UNROLL, x + first, stretch_at(share, first));
        if (pass) {
            PREFETCH(y + first);
        }
        tally_vectors(tally, pass, state, raw, UNROLL, stretch_at(share, first));
        tally_turn(tally, pass);
    }
    tally_tail(tally, pass, state, x, stride, share);
}

INLINE void tally_part(struct tally *tally, int pass, const struct state *state,
                       __global const BITS(T) * x, __global const BITS(T) * y,
                       const struct walk *walk, struct place place, long first_run)
{
    const long begin = place.part * walk->part_length;
    FOR_EACH_RUN(walk, first_run, begin, min(walk->length, begin + walk->part_length)) {
        long start_of[WALK_OPERANDS];
        locate(walk, run.number, start_of);
        const struct share share = share_of(place, run.begin, min(run.end, walk->shape[0]),
                                            IN_VECTORS(T, START(x) + run.begin, STRIDE(x)));
        tally_run(tally, pass, state, START(x), STRIDE(x), START(y), share);
    }
}

/* Each lane takes every lanes-th pair; the host keeps that to a block or fewer. */
INLINE float2 fold_parts(int pass, __global const float2 *pairs, long parts, struct place place)
{
    float2 pair = neutral_pair(pass);
    for (long part = place.lane; part < parts; part += place.lanes)
        pair = fold_pairs(pass, pair, pairs[part]);
    return pair;
}
