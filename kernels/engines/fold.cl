/* Folding pairs of floats by sum, minimum or maximum: along a row, then across a vector, then
 * across lanes. No term goes through more than 128 additions, however long its row.
 *
 * FOLD(pass, side) gives the kind of fold for each side of a pass's pair. */
#include "kernels/common/place.cl"

enum { FOLD_SUM, FOLD_MIN, FOLD_MAX };

#define NEUTRAL(kind) ((kind) == FOLD_SUM ? 0.0f : (kind) == FOLD_MIN ? INFINITY : -INFINITY)

/* The minimum and the maximum ignore a term that is NaN. */
#define FOLD_IN(kind, total, term) \
    ((kind) == FOLD_SUM   ? (total) + (term) \
     : (kind) == FOLD_MIN ? LESSER(term, total) \
                          : GREATER(term, total))

#define BLOCK 32

/* Terms are added plainly within a block, and blocks with Kahan's compensation. */
struct tally {
    floats block[2], total[2];
    int terms;
};

INLINE void tally_start(struct tally *tally, int pass)
{
    UNROLLED
    for (int side = 0; side < 2; side++) {
        tally->block[side] = NEUTRAL(FOLD(pass, side));
        tally->total[side] = 0;
    }
    tally->terms = 0;
}

INLINE void tally_add(struct tally *tally, int pass, const floats terms[2])
{
    UNROLLED
    for (int side = 0; side < 2; side++)
        tally->block[side] = FOLD_IN(FOLD(pass, side), tally->block[side], terms[side]);
}

/* To be called after every few terms. */
INLINE void tally_count(struct tally *tally, int pass, int terms)
{
    tally->terms += terms;
    if (tally->terms < BLOCK)
        return;
    tally->terms = 0;
    UNROLLED
    for (int side = 0; side < 2; side++)
        if (FOLD(pass, side) == FOLD_SUM) {
            const floats block = tally->block[side], total = tally->total[side] + block;
            const floats lost = block - (total - tally->total[side]);
            tally->total[side] = total;
            tally->block[side] = fabs(total) < INFINITY ? lost : (floats)0;
        }
}

INLINE float2 tally_finish(const struct tally *tally, int pass)
{
    float pair[2];
    UNROLLED
    for (int side = 0; side < 2; side++) {
        ELEMENTS(float) each;
        each.all = tally->total[side] + tally->block[side];
        UNROLLED
        for (int half_way = WIDTH / 2; half_way > 0; half_way /= 2) {
            UNROLLED
            for (int i = 0; i < half_way; i++)
                each.at[i] = FOLD_IN(FOLD(pass, side), each.at[i], each.at[i + half_way]);
        }
        pair[side] = each.at[0];
    }
    return (float2)(pair[0], pair[1]);
}

INLINE float2 fold_pairs(int pass, float2 a, float2 b)
{
    return (float2)(FOLD_IN(FOLD(pass, 0), a.x, b.x), FOLD_IN(FOLD(pass, 1), a.y, b.y));
}

#define FAN 16
#define FOLD_CELLS (2 * GROUP)

/* Gives every lane the fold of all. The whole group must call it. Each of the two halves of `cells`
 * is read between two barriers that no write to it can pass, so calls may follow each other. */
INLINE float2 fold_lanes(int pass, float2 pair, struct place place, __local float2 *cells)
{
#if GROUP > 1
    __local float2 *each = cells + get_local_id(0) - place.lane, *few = each + GROUP;
    each[place.lane] = pair;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (place.lane < FAN) {
        for (int lane = place.lane + FAN; lane < place.lanes; lane += FAN)
            pair = fold_pairs(pass, pair, each[lane]);
        few[place.lane] = pair;
    }
    /* The global fence keeps a write in place after every lane's reads. */
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    pair = few[0];
    for (int lane = 1; lane < min(place.lanes, FAN); lane++)
        pair = fold_pairs(pass, pair, few[lane]);
#endif
    return pair;
}
