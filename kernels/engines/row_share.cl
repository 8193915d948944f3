/* How the row engine's lanes share a row. A row of several axes is several runs along its first. */
#ifndef KERNELS_ROW_SHARE_CL
#define KERNELS_ROW_SHARE_CL

#include "kernels/common/access.cl"
#include "kernels/common/place.cl"

/* Where some columns of a row enter one of its runs, and where they end, which may be past it. */
struct run {
    long number, begin, end;
};

/* `first_run` is the row's. An empty row has nothing to divide by. */
INLINE struct run run_at(const struct walk *walk, long first_run, long begin, long end)
{
    const long before = begin ? begin / walk->shape[0] : 0;
    const long skipped = before * walk->shape[0];
    return (struct run){first_run + before, begin - skipped, end - skipped};
}

#define FOR_EACH_RUN(walk, first_run, from, to) \
    for (struct run run = run_at(walk, first_run, from, to); run.begin < run.end; \
         run.number++, run.begin = 0, run.end -= (walk)->shape[0])

/* A lane's share of some columns of a run: whole vectors up to `tail`, and gathered ones from
 * there. */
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

#endif
