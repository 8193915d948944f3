/* The row engine's last stage: a lane maps its share of a row from x and the parameters to y. */
#include "kernels/engines/row_share.cl"

#define TAKE(name, type) , __global const BITS(type) * name
#define PASS_START(name, type) , START(name)

#if UNIFORM
#define IS_WHOLE(name, type)
#define IS_ALIGNED(name, type)
#define LOAD_PARAMETER(name, type) , DECODE(type, (VECTOR(BITS(type)))(*name))
#define GATHER_PARAMETER LOAD_PARAMETER
#else
#define IS_WHOLE(name, type) &&IN_VECTORS(type, START(name) + begin, STRIDE(name))
#define IS_ALIGNED(name, type) &&CAN_LOAD(type, START(name))
#define LOAD_PARAMETER(name, type) , VALUES_OF(type, LOAD(type, name + first + column))
#define GATHER_PARAMETER(name, type) , GATHER_VALUES(name, type)
#endif

/* A stride that is known saves a GPU a fifth of its registers. */
#define STEP(name) (contiguous ? 1 : STRIDE(name))
#define GATHER_VALUES(name, type) \
    DECODE(type, GATHER(type, name + column * STEP(name), share.lanes * STEP(name), count))

INLINE void map_vectors(const struct state *state, const RAW(T) raw[], int count,
                        struct share share, long first, __global BITS(T) * y PARAMETERS(TAKE))
{
    const struct stretch stretch = stretch_at(share, first);
    FOR_EACH_IN(stretch, count)
        STORE_VALUES(T, y + first + column,
                     map(state, VALUES_OF(T, raw[turn]) PARAMETERS(LOAD_PARAMETER)));
}

INLINE void map_tail(const struct state *state, const struct walk *walk, struct share share,
                     bool contiguous, __global const BITS(T) * x,
                     __global BITS(T) * y PARAMETERS(TAKE))
{
    FOR_EACH_GATHER(long, share.tail, share.end, share.lane, share.lanes) {
        const int count = gathered_count(column, share.end, share.lanes);
        SCATTER(T, y + column * STEP(y), share.lanes * STEP(y), count,
                ENCODE(T, map(state, GATHER_VALUES(x, T) PARAMETERS(GATHER_PARAMETER))));
    }
}

INLINE void map_part(const struct state *state, const struct walk *walk, struct place place,
                     long first_run, __global const BITS(T) * x,
                     __global BITS(T) * y PARAMETERS(TAKE))
{
    FOR_EACH_RUN(walk, first_run, max(walk->begin, place.part * walk->part_length),
                 min(walk->end, (place.part + 1) * walk->part_length)) {
        long start_of[WALK_OPERANDS];
        locate(walk, run.number, start_of);
        const long begin = run.begin;
        const struct share share =
            share_of(place, begin, min(run.end, walk->shape[0]),
                     IN_VECTORS(T, START(x) + begin, STRIDE(x)) &&
                         IN_VECTORS(T, START(y) + begin, STRIDE(y)) PARAMETERS(IS_WHOLE));
        FOR_EACH_TURN(long, FIRST_VECTOR(share), PITCH(share), share.tail) {
            RAW(T) raw[UNROLL];
            load_vectors(raw, UNROLL, START(x) + first, stretch_at(share, first));
            PREFETCH(START(x) + first + (share.end - share.begin)); /* most often the next row */
            map_vectors(state, raw, UNROLL, share, first, START(y) PARAMETERS(PASS_START));
        }
        map_tail(state, walk, share, false, START(x), START(y) PARAMETERS(PASS_START));
    }
}
