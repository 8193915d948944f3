/* Each element of a row has an index of its own, so there are no vectors. */
#include "kernels/engines/view.cl"

KERNEL void gather(VIEW_ARGUMENTS)
{
    const struct walk *walk = &passed;
    const struct place place = find_place(walk);
    if (place.idle)
        return;
    long start[WALK_OPERANDS];
    locate(walk, place.row, start);
    const long begin = place.part * walk->part_length;
    const int end = part_size(walk, begin);
#define AT(name) (start[VIEW_##name] + (begin + column) * ALONG(0, name))

    FOR_EACH_TURN(int, place.lane, place.lanes, end) {
        /* All the loads of each kind start before the first is used. */
        long index[UNROLL];
        element bits[UNROLL];
        FOR_EACH_VECTOR(UNROLL, first, place.lanes, end)
            index[turn] = read_index(indices, index_bytes, AT(INDICES));
        FOR_EACH_VECTOR(UNROLL, first, place.lanes, end) {
            const ulong choice = choice_of(index[turn], choices);
            bits[turn] = choice < (ulong)choices
                             ? x[AT(X) + (long)choice * choice_stride]
                             : filler_of(has_zeros, zeros, AT(ZEROS), constant_bits);
        }
        FOR_EACH_VECTOR(UNROLL, first, place.lanes, end)
            y[AT(Y)] = bits[turn];
    }
}

/* lint: 1 -DT=u16 */
