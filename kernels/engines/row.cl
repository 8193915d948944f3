/* The row engine: it folds each row of x, in one pass or more, and then either maps the row or
 * stores a result. A family includes it last, having defined
 *
 *   T                       the type of x and y
 *   PASSES, FOLD(pass, side)
 *   SCALARS(X)              X(name, C type) for each plain argument
 *   struct state            what is known of the row so far
 *   start(&state, first element, scalars...)
 *   terms(pass, &state, x, terms): it sets both
 *   conclude(pass, &state, the folded pair)
 *   map(&state, x), or RESULTS and result(&state, column)
 *
 * A row of one part takes one launch. A row of several takes a launch for each stage: stage s
 * leaves each part's pair for pass s in scratch memory, and stage PASSES writes y. */
#include "kernels/common/access.cl"
#include "kernels/engines/fold.cl"

#ifndef SCALARS
#define SCALARS(X)
#endif

enum { X_NUMBER, Y_NUMBER, SCRATCH_NUMBER };

/* A lane's share of some columns that lie `stride` apart: whole vectors up to `tail`, and gathered
 * ones from there. */
struct share {
    long begin, tail, end;
    int lane, lanes;
};

INLINE struct share share_of(struct place place, long begin, long end, bool whole_vectors)
{
    const long tail = whole_vectors ? begin + ((end - begin) & -WIDTH) : begin;
    return (struct share){begin, tail, end, place.lane, place.lanes};
}

#define FIRST_VECTOR(share) ((share).begin + (share).lane * WIDTH)
#define PITCH(share) ((share).lanes * WIDTH)

/* Some of a lane's vectors: those that lie a multiple of `pitch` after the first, short of `reach`.
 * The host keeps a part short, so these need only 32 bits. */
struct stretch {
    int pitch, reach;
};

INLINE struct stretch stretch_at(struct share share, long first)
{
    return (struct stretch){PITCH(share), (int)(share.tail - first)};
}

/* A loop has tested for its one vector, and a second test costs a CPU a third of its speed. */
#define FOR_EACH_IN(stretch, count) \
    FOR_EACH_VECTOR(count, 0, (stretch).pitch, (count) == 1 ? 1 : (stretch).reach)

INLINE void load_vectors(RAW(T) raw[], int count, __global const BITS(T) * x,
                         struct stretch stretch)
{
    FOR_EACH_IN(stretch, count)
        raw[turn] = LOAD(T, x + column);
}

INLINE void tally_vectors(struct tally *tally, int pass, const struct state *state,
                          const RAW(T) raw[], int count, struct stretch stretch)
{
    FOR_EACH_IN(stretch, count) {
        floats pair[2];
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
        floats pair[2];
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

/* A row of several axes is several runs, and a part may begin and end inside one. */
INLINE void tally_part(struct tally *tally, int pass, const struct state *state,
                       __global const BITS(T) * x, __global const BITS(T) * y,
                       const struct walk *walk, struct place place, long first_run)
{
    const long stride = walk->operand[X_NUMBER].stride[0], run_length = walk->shape[0];
    const long begin = place.part * walk->part_length;
    long left = min(walk->part_length, walk->length - begin);
    long run = begin ? begin / run_length : 0;
    for (long column = begin - run * run_length; left > 0; column = 0, run++) {
        const long count = min(left, run_length - column);
        long start[WALK_OPERANDS];
        locate(walk, first_run + run, start);
        __global const BITS(T) *from = x + start[X_NUMBER];
        tally_run(tally, pass, state, from, stride, y,
                  share_of(place, column, column + count, IN_VECTORS(T, from + column, stride)));
        left -= count;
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

#ifndef RESULTS

INLINE void map_vectors(const struct state *state, const RAW(T) raw[], int count,
                        __global BITS(T) * y, struct stretch stretch)
{
    FOR_EACH_IN(stretch, count)
        STORE_VALUES(T, y + column, map(state, VALUES_OF(T, raw[turn])));
}

INLINE void map_run(const struct state *state, __global const BITS(T) * x, long x_stride,
                    __global BITS(T) * y, long y_stride, struct share share)
{
    FOR_EACH_TURN(long, FIRST_VECTOR(share), PITCH(share), share.tail) {
        RAW(T) raw[UNROLL];
        load_vectors(raw, UNROLL, x + first, stretch_at(share, first));
        PREFETCH(x + first + (share.end - share.begin)); /* most often the next row */
        map_vectors(state, raw, UNROLL, y + first, stretch_at(share, first));
    }
    FOR_EACH_GATHER(long, share.tail, share.end, share.lane, share.lanes) {
        const int count = gathered_count(column, share.end, share.lanes);
        const floats values =
            DECODE(T, GATHER(T, x + column * x_stride, share.lanes * x_stride, count));
        SCATTER(T, y + column * y_stride, share.lanes * y_stride, count,
                ENCODE(T, map(state, values)));
    }
}

#endif

#define SCALAR_ARGUMENT(name, type) , const type name
#define PASS_SCALAR(name, type) , name

INLINE float first_of(__global const BITS(T) * x)
{
    return FIRST(DECODE(T, (VECTOR(BITS(T)))(*x)));
}

/* A row's scratch memory holds a slot for each part's copy of its first element, which a run in
 * place overwrites while other parts are still to start, and then each pass's pairs. */
KERNEL void row(const struct walk walk, __global const BITS(T) * x, __global BITS(T) * y,
                __global float2 *scratch, const int stage,
                const long result_stride SCALARS(SCALAR_ARGUMENT))
{
    __local struct cells cells;
    const struct place place = find_place(&walk);
    const bool split = walk.parts > 1, leads = !place.idle && place.lane == 0;
    const long runs = walk.row_axes == 1 ? 1 : walk.length / walk.shape[0];
    const long first_run = (walk.first_row + place.row) * runs;
    scratch += walk.operand[SCRATCH_NUMBER].offset + place.row * (1 + PASSES) * walk.parts;
    long start_of[WALK_OPERANDS];
    locate(&walk, first_run, start_of);
    y += start_of[Y_NUMBER];

    float first = NAN;
    if (split && stage)
        first = scratch[place.part].x;
    else if (!place.idle && walk.length)
        first = first_of(x + start_of[X_NUMBER]);
    if (split && !stage && leads)
        scratch[place.part] = first;
    struct state state;
    start(&state, first SCALARS(PASS_SCALAR));

    FOR_EACH(pass, PASSES) {
        scratch += walk.parts;
        float2 pair = neutral_pair(pass);
        if (!place.idle && split && pass < stage) {
            pair = fold_parts(pass, scratch, walk.parts, place);
        } else if (!place.idle && (!split || pass == stage)) {
            struct tally tally;
            tally_start(&tally, pass);
            tally_part(&tally, pass, &state, x, y, &walk, place, first_run);
            pair = tally_finish(&tally, pass);
        }
        pair = fold_lanes(pass, pair, place, &cells);
        if (split && pass == stage && leads)
            scratch[place.part] = pair;
        conclude(pass, &state, pair);
    }
    if (place.idle || stage < PASSES)
        return;

#ifdef RESULTS
    for (long column = walk.begin; leads && place.part == 0 && column < walk.end; column++)
        y[column * result_stride] = FIRST(ENCODE(T, result(&state, (int)column)));
#else
    x += start_of[X_NUMBER];
    const long x_stride = walk.operand[X_NUMBER].stride[0];
    const long y_stride = walk.operand[Y_NUMBER].stride[0];
    const long begin = max(walk.begin, place.part * walk.part_length);
    const long end = max(begin, min(walk.end, (place.part + 1) * walk.part_length));
    map_run(&state, x, x_stride, y, y_stride,
            share_of(place, begin, end,
                     IN_VECTORS(T, x + begin, x_stride) && IN_VECTORS(T, y + begin, y_stride)));
#endif
}

#if HELD && !defined(RESULTS)

#define HELD_VECTORS (HELD / WIDTH)

/* For whole, contiguous rows that fit HELD elements a lane: x is read once, and stays in registers
 * through the passes. A row that is not aligned goes through memory as above. */
KERNEL void held_row(const struct walk walk, __global const BITS(T) * x,
                     __global BITS(T) * y SCALARS(SCALAR_ARGUMENT))
{
    __local struct cells cells;
    const struct place place = find_place(&walk);
    long start_of[WALK_OPERANDS];
    locate(&walk, place.row, start_of);
    x += start_of[X_NUMBER];
    y += start_of[Y_NUMBER];
    struct share share =
        share_of(place, 0, place.idle ? 0 : walk.length, CAN_LOAD(T, x) && CAN_LOAD(T, y));

    const struct stretch held = stretch_at(share, FIRST_VECTOR(share));
    RAW(T) raw[HELD_VECTORS];
    load_vectors(raw, HELD_VECTORS, x + FIRST_VECTOR(share), held);
    struct state state;
    start(&state, place.idle ? NAN : first_of(x) SCALARS(PASS_SCALAR));
    FOR_EACH(pass, PASSES) {
        struct tally tally;
        tally_start(&tally, pass);
        tally_vectors(&tally, pass, &state, raw, HELD_VECTORS, held);
        tally_tail(&tally, pass, &state, x, 1, share);
        conclude(pass, &state, fold_lanes(pass, tally_finish(&tally, pass), place, &cells));
    }
    map_vectors(&state, raw, HELD_VECTORS, y + FIRST_VECTOR(share), held);
    share.begin = share.tail;
    map_run(&state, x, 1, y, 1, share);
}

#endif
