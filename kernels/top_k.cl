/* A merge sort that keeps only the best k of each list, so a row of n takes n log k steps, and no
 * barrier. Stage 0 makes `lists` short lists for each row. Each later stage merges them in pairs,
 * from one half of scratch memory to the other, and the stage that finds one list writes it out.
 *
 * The host defines WIDE for keys of 64 bits, and KEPT, the length of the first lists. Unless k is
 * at most that, it gives each of them no more elements. */
#include "kernels/common/place.cl"

#define ORDERED T
#define ZEROS_TIE 1
#include "kernels/engines/order.cl"

enum { OF_X, OF_Y, OF_INDICES, OF_SOURCE, OF_TARGET };

/* An element's key, and the complement of its index. So no two are equal, and all beat NONE. */
#if WIDE
typedef ulong2 entry;
#define ENTRY(key, rank) ((entry)(key, rank))
#define RANK(entry) ((uint)(entry).y)
#else
typedef ulong entry;
#define ENTRY(key, rank) upsample(key, rank)
#define RANK(entry) ((uint)(entry))
#endif
#define NONE ((entry)0)

INLINE bool beats(entry a, entry b)
{
#if WIDE
    return a.x > b.x || (a.x == b.x && a.y > b.y);
#else
    return a > b;
#endif
}

/* The best of a lane's elements, in order. */
INLINE void pick(entry best[KEPT], __global const BITS(T) * x, long stride, long begin, long end,
                 int lanes, WORD flip, WORD infinity, WORD of_nan)
{
    FOR_EACH(i, KEPT)
        best[i] = NONE;
    for (long index = begin; index < end; index += lanes) {
        entry next = ENTRY(key_of(x[index * stride], flip, infinity, of_nan), ~(uint)index);
        if (beats(next, best[KEPT - 1]))
            FOR_EACH(i, KEPT) {
                const entry held = best[i];
                const bool wins = beats(next, held);
                best[i] = wins ? next : held;
                next = wins ? held : next;
            }
    }
}

struct list {
    __global const entry *entries;
    long length;
};

INLINE entry entry_at(struct list list, long at)
{
    return at < list.length ? list.entries[at] : NONE;
}

/* How many of the first `count` of the merged list come from `a`. */
INLINE long share_of_first(struct list a, struct list b, long count)
{
    long least = 0, most = count;
    while (least < most) {
        const long middle = (least + most) / 2;
        if (beats(entry_at(a, middle), entry_at(b, count - 1 - middle)))
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

INLINE void merge(struct list a, struct list b, __global entry *merged, long begin, long end)
{
    long from_a = share_of_first(a, b, begin);
    for (long at = begin; at < end; at++) {
        const entry first = entry_at(a, from_a), second = entry_at(b, at - from_a);
        const bool wins = beats(first, second);
        merged[at] = wins ? first : second;
        from_a += wins;
    }
}

INLINE long end_of_part(const struct walk *walk, long begin, long length)
{
    return min(begin + walk->part_length, length);
}

/* A part is some elements of a row in stage 0, and later some entries of a list that is written. */
KERNEL void top_k(const struct walk walk, __global const BITS(T) * x, __global BITS(T) * y,
                  __global long *indices, __global entry *scratch, const int stage,
                  const long lists, const long k, const long flip, const long infinity,
                  const long of_nan, const int with_y, const int with_indices)
{
    const struct place place = find_place(&walk);
    if (place.idle)
        return;
    long start[WALK_OPERANDS];
    locate(&walk, place.row, start);
#define ELEMENT(buffer, which, at) (buffer)[start[which] + (at) * walk.operand[which].stride[0]]
    __global entry *target = scratch + start[OF_TARGET];
    long begin = place.part * walk.part_length;

    if (!stage) {
        entry best[KEPT];
        pick(best, x + start[OF_X], walk.operand[OF_X].stride[0], begin + place.lane,
             end_of_part(&walk, begin, walk.length), place.lanes, flip, infinity, of_nan);
        target += (place.row * lists + place.part * place.lanes + place.lane) * min(k, (long)KEPT);
        FOR_EACH(i, KEPT)
            if (i < k)
                target[i] = best[i];
        return;
    }

    const long count = ((lists - 1) >> (stage - 1)) + 1, length = min(k, (long)KEPT << (stage - 1));
    __global const entry *source = scratch + start[OF_SOURCE] + place.row * count * length;
    if (count == 1) {
        for (long at = begin; at < end_of_part(&walk, begin, k); at++) {
            const long index = ~RANK(source[at]);
            if (with_y)
                ELEMENT(y, OF_Y, at) = ELEMENT(x, OF_X, index);
            if (with_indices)
                ELEMENT(indices, OF_INDICES, at) = index;
        }
        return;
    }

    const long pairs = (count + 1) / 2, merged = min(k, 2 * length);
    const long pair = place.part / (walk.parts / pairs);
    begin -= pair * (walk.parts / pairs) * walk.part_length;
    source += 2 * pair * length;
    merge((struct list){source, length},
          (struct list){source + length, 2 * pair + 1 < count ? length : 0},
          target + (place.row * pairs + pair) * merged, begin, end_of_part(&walk, begin, merged));
}

/* lint: 1 -DT=u16 -DWIDE=0 -DKEPT=16 -UWIDTH -DWIDTH=1 */
/* lint: 1 -DT=s64 -DWIDE=1 -DKEPT=16 -UWIDTH -DWIDTH=1 */
