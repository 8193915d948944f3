/* The row engine: it folds each row of x, in one pass or more, and then either maps the row or
 * stores a result. A family includes it last, having defined
 *
 *   T                       the type of x and y
 *   PASSES, SIDES, FOLD(pass, side)
 *   SCALARS(X)              X(name, C type) for each plain argument
 *   struct state            what is known of the row so far
 *   start(&state, first element, scalars..., priors...)
 *   terms(pass, &state, x, terms): it sets one for each side
 *   conclude(pass, &state, the folded pair)
 *   map(&state, x, parameters...), or RESULTS and result(&state, column)
 *
 * A family that maps may have more operands, in this order, each as X(name, type):
 *
 *   PARAMETERS(X)  inputs that broadcast to x; the host defines UNIFORM as 1 if none changes along
 *                  a run
 *   PRIORS(X)      inputs with an element for each row
 *   STATISTICS(X)  outputs with an element for each row, which is NAME_of(&state); any may be NULL
 *
 * A row of one part takes one launch. A row of several takes a launch for each stage: stage s
 * leaves each part's pair for pass s in scratch memory, and stage PASSES writes y. */
#ifndef SCALARS
#define SCALARS(X)
#endif
#ifndef PARAMETERS
#define PARAMETERS(X)
#endif
#ifndef PRIORS
#define PRIORS(X)
#endif
#ifndef STATISTICS
#define STATISTICS(X)
#endif

#define NUMBER(name, type) name##_number,
enum { x_number, y_number, PARAMETERS(NUMBER) PRIORS(NUMBER) STATISTICS(NUMBER) scratch_number };
#define START(name) (name + start_of[name##_number])
#define STRIDE(name) walk->operand[name##_number].stride[0]

#include "kernels/engines/row_tally.cl"
#ifndef RESULTS
#include "kernels/engines/row_map.cl"
#endif

/* With `restrict`, a parameter's load need not wait for the store before it. */
#define SOURCE_ARGUMENT(name, type) , __global const BITS(type) *restrict name
#define OUTPUT_ARGUMENT(name, type) , __global BITS(type) * name
#define SCALAR_ARGUMENT(name, type) , const type name
#define TENSOR_ARGUMENTS \
    __global const BITS(T) * x, __global BITS(T) * y PARAMETERS(SOURCE_ARGUMENT) \
                                    PRIORS(SOURCE_ARGUMENT) STATISTICS(OUTPUT_ARGUMENT)

#define FIRST_OF(name, type) FIRST(DECODE(type, (VECTOR(BITS(type)))(*START(name))))
#define PASS(name, type) , name
#define PASS_PRIOR(name, type) , FIRST_OF(name, type)
#define RECORD(name, type) \
    if (name && !place.idle && place.lane == 0 && place.part == 0) \
        *START(name) = FIRST(ENCODE(type, name##_of(&state)));

/* A row's scratch memory holds a slot for each part's copy of its first element, which a run in
 * place overwrites while other parts are still to start, and then each pass's pairs. */
KERNEL void row(const struct walk walk, TENSOR_ARGUMENTS, __global float2 *scratch, const int stage,
                const long result_stride SCALARS(SCALAR_ARGUMENT))
{
    __local struct cells cells;
    const struct place place = find_place(&walk);
    const bool split = walk.parts > 1, leads = !place.idle && place.lane == 0;
    const long runs = walk.row_axes == 1 ? 1 : walk.length / walk.shape[0];
    const long first_run = (walk.first_row + place.row) * runs;
    scratch += walk.operand[scratch_number].offset + place.row * (1 + PASSES) * walk.parts;
    long start_of[WALK_OPERANDS];
    locate(&walk, first_run, start_of);

    float first = NAN;
    if (split && stage)
        first = scratch[place.part].x;
    else if (!place.idle && walk.length)
        first = FIRST_OF(x, T);
    if (split && !stage && leads)
        scratch[place.part] = first;
    struct state state;
    start(&state, first SCALARS(PASS) PRIORS(PASS_PRIOR));

    FOR_EACH(pass, PASSES) {
        scratch += walk.parts;
        float2 pair = neutral_pair(pass);
        if (!place.idle) {
            if (split && pass < stage) {
                pair = fold_parts(pass, scratch, walk.parts, place);
            } else if (!split || pass == stage) {
                struct tally tally;
                tally_start(&tally, pass);
                tally_part(&tally, pass, &state, x, y, &walk, place, first_run);
                pair = tally_finish(&tally, pass);
            }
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
        START(y)[column * result_stride] = FIRST(ENCODE(T, result(&state, (int)column)));
#else
    STATISTICS(RECORD)
    map_part(&state, &walk, place, first_run, x, y PARAMETERS(PASS));
#endif
}

#if HELD && !defined(RESULTS)

#define HELD_VECTORS (HELD / WIDTH)

/* For whole, contiguous rows that fit HELD elements a lane: x is read once, and stays in registers
 * through the passes. A row that is not aligned goes through memory as above. */
KERNEL void held_row(const struct walk walk, TENSOR_ARGUMENTS SCALARS(SCALAR_ARGUMENT))
{
    __local struct cells cells;
    const struct place place = find_place(&walk);
    long start_of[WALK_OPERANDS];
    locate(&walk, place.row, start_of);
    const struct share share =
        share_of(place, 0, place.idle ? 0 : walk.length,
                 CAN_LOAD(T, START(x)) && CAN_LOAD(T, START(y)) PARAMETERS(IS_ALIGNED));

    const struct stretch held = stretch_at(share, FIRST_VECTOR(share));
    RAW(T) raw[HELD_VECTORS];
    load_vectors(raw, HELD_VECTORS, START(x) + FIRST_VECTOR(share), held);
    struct state state;
    start(&state, place.idle ? NAN : FIRST_OF(x, T) SCALARS(PASS) PRIORS(PASS_PRIOR));
    FOR_EACH(pass, PASSES) {
        struct tally tally;
        tally_start(&tally, pass);
        tally_vectors(&tally, pass, &state, raw, HELD_VECTORS, held);
        tally_tail(&tally, pass, &state, START(x), 1, share);
        conclude(pass, &state, fold_lanes(pass, tally_finish(&tally, pass), place, &cells));
    }
    STATISTICS(RECORD)
    map_vectors(&state, raw, HELD_VECTORS, share, FIRST_VECTOR(share),
                START(y) PARAMETERS(PASS_START));
    map_tail(&state, &walk, share, true, START(x), START(y) PARAMETERS(PASS_START));
}

#endif
