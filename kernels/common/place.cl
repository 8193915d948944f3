/* A work-item's place in the walk. */
#ifndef KERNELS_PLACE_CL
#define KERNELS_PLACE_CL

#include "kernels/common/vector.cl"
#include "kernels/common/walk.h"

#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))

struct place {
    long row, part; /* the row counts from the walk's first */
    int lane, lanes;
    bool idle; /* past the last row, in the last group; it is given the first row */
};

INLINE struct place find_place(const struct walk *walk)
{
#ifdef NO_WORKAROUNDS
    const long item = (long)get_global_id(0);
#else
    /* Some drivers compute get_global_id in 32 bits. */
    const long item = (long)get_group_id(0) * GROUP + (long)get_local_id(0);
#endif
    const int lanes_log2 = GROUP == 1 ? 0 : (int)walk->lanes_log2;
    const long slot = item >> lanes_log2;
    struct place place;
    place.lanes = 1 << lanes_log2;
    place.lane = (int)item & (place.lanes - 1);
    /* Division is slow on a GPU, and the two commonest walks need none. */
    place.row = walk->parts == 1 ? slot : slot < walk->parts ? 0 : slot / walk->parts;
    place.part = slot - place.row * walk->parts;
    place.idle = place.row >= walk->rows;
    if (place.idle)
        place.row = 0;
    return place;
}

/* Where each operand's run along axis 0 starts. `run` counts through all the other axes. On a GPU a
 * variable index would copy the walk to slow private memory, so only the CPU's variant has one. */
INLINE void locate(const struct walk *walk, long run, long start[WALK_OPERANDS])
{
    FOR_EACH(i, WALK_OPERANDS)
        start[i] = walk->operand[i].offset;
#if GROUP > 1
    UNROLLED
#endif
    for (int axis = 1; axis < WALK_AXES; axis++) {
        if (axis >= (int)walk->rank) /* with a test of `run` instead, an H200 is 4% slower */
            break;
        const long outer = run < walk->shape[axis] ? 0 : run / walk->shape[axis];
        const long index = run - outer * walk->shape[axis];
        FOR_EACH(i, WALK_OPERANDS)
            start[i] += index * walk->operand[i].stride[axis];
        run = outer;
    }
}

#endif
