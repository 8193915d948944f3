/* The steps that reduce rank and sizes. */
#include <stdlib.h>

#include "validation/shrink/steps.h"

/* Every length is tried up to just past 256, since faults sit at the edges of vectors and groups,
 * and come and go with the remainder. */
enum { MOST_IN_TURN = 260, TURN_ELEMENTS = 1 << 21, PLACES = 32 };

struct axes {
    int count, aligned; /* the first `aligned` have a place, and the others lie anywhere */
    struct axis at[MAX_AXES];
};

static void add_axis(struct axes *axes, struct axis axis)
{
    for (int i = 0; i < axes->count; i++)
        if (axes->at[i].back == axis.back && axes->at[i].length == axis.length)
            return;
    axes->at[axes->count++] = axis;
}

/* Those that can be cut, outermost first. Equal lengths in several places may have to stay so. */
static struct axes axes_of(const struct test_case *c)
{
    struct axes axes = {0};
    for (int back = TW_MAX_RANK; back-- > 0;)
        for (int i = 0; i < c->tensor_count; i++) {
            const tw_desc *desc = &c->tensors[i].desc;
            if (is_data_input(c, i) && back < desc->rank && desc->shape[desc->rank - 1 - back] > 1)
                add_axis(&axes, (struct axis){back, desc->shape[desc->rank - 1 - back]});
        }
    axes.aligned = axes.count;
    for (int i = 0; i < axes.aligned; i++)
        for (int other = 0; other < i; other++)
            if (axes.at[other].length == axes.at[i].length)
                add_axis(&axes, (struct axis){ANYWHERE, axes.at[i].length});
    return axes;
}

/* The best guess at where on an axis the fault lies. */
static int64_t place_of_fault(const struct search *search, struct axis axis)
{
    const struct shape *wrong = &search->wrong;
    const struct ranges *window = &search->best.window;
    const int back = axis.back == ANYWHERE ? 0 : axis.back;
    const int64_t place = back < wrong->rank     ? wrong->at[wrong->rank - 1 - back]
                          : back < window->count ? window->box.begin[window->count - 1 - back]
                                                 : 0;
    return place >= 0 && place < axis.length ? place : 0;
}

static void keep(struct draft *draft, struct axis axis, int64_t begin, int64_t count)
{
    begin = begin < 0 ? 0 : begin > axis.length - count ? axis.length - count : begin;
    draft_cut(draft, axis, (struct cut){.begin = begin, .count = count});
}

/* One element, at each rank in turn. */
static bool try_one_element(struct search *search, const struct test_case *base, bool plain,
                            bool zero)
{
    const struct axes axes = axes_of(base);
    const int had = frame_of(base).rank;
    for (int rank = 0; rank <= had; rank++) {
        struct draft draft = search_draft(search, base);
        for (int i = 0; i < axes.aligned; i++)
            keep(&draft, axes.at[i], place_of_fault(search, axes.at[i]), 1);
        for (int back = had; back-- > rank;)
            draft_drop(&draft, back);
        if (plain)
            make_plain(&draft.c);
        for (int i = 0; zero && i < base->info->input_count; i++) {
            struct case_tensor *tensor = &draft.c.tensors[i];
            tensor->values.dtype = tensor->desc.dtype;
            if (is_data_input(base, i) && tw_desc_elements(&tensor->desc))
                draft_replace(&draft, &tensor->values, tw_desc_elements(&tensor->desc));
        }
        if (search_try(search, &draft))
            return true;
    }
    return false;
}

/* Most faults need one element, and many nothing else. */
bool leap(struct search *search)
{
    if (try_one_element(search, &search->best, true, true))
        return true;
    const struct test_case *frozen = search_frozen(search);
    return frozen && (try_one_element(search, frozen, true, false) ||
                      try_one_element(search, frozen, false, false));
}

/* All the elements in one row, with nothing else set. */
static struct draft plain_row(const struct search *search, int rank)
{
    const int had = frame_of(&search->best).rank;
    struct draft draft = search_draft(search, &search->best);
    draft_thaw(&draft, FILL_UNIFORM);
    make_plain(&draft.c);
    draft_spread(&draft);
    for (int back = had; back-- > 1;) {
        draft_fold(&draft, back);
        if (back >= rank)
            draft_drop(&draft, back);
    }
    return draft;
}

static bool takes_rank(const struct search *search, int rank)
{
    struct draft draft = plain_row(search, rank);
    struct test_case c;
    struct problem problem;
    char *line = case_line(&draft.c);
    const bool valid = case_from_line(line, &c, &problem) && case_check(&c, &problem);
    case_free(&c);
    free(line);
    draft_free(&draft);
    return valid;
}

/* Most other faults need only a length, which this finds with a single failure. */
bool leap_to_row(struct search *search)
{
    const tw_desc frame = frame_of(&search->best);
    const struct axis row = {0, tw_desc_elements(&frame)};
    int rank = 1;
    while (rank < frame.rank && !takes_rank(search, rank))
        rank++;
    for (int64_t length = 2; length < row.length && length <= MOST_IN_TURN; length++) {
        struct draft draft = plain_row(search, rank);
        keep(&draft, row, 0, length);
        if (search_try(search, &draft))
            return true;
    }
    return false;
}

/* Keeps one slice of the axes from `inner` to `outer`, and drops them. */
static bool try_without(struct search *search, int inner, int outer)
{
    const struct axes axes = axes_of(&search->best);
    struct draft draft = search_draft(search, &search->best);
    for (int i = 0; i < axes.aligned; i++)
        if (axes.at[i].back >= inner && axes.at[i].back <= outer)
            keep(&draft, axes.at[i], place_of_fault(search, axes.at[i]), 1);
    for (int back = outer; back >= inner; back--)
        draft_drop(&draft, back);
    return search_try(search, &draft);
}

bool drop_axes(struct search *search)
{
    const int rank = frame_of(&search->best).rank;
    for (int count = rank; count > 0; count--)
        for (int outer = rank - 1; outer >= count - 1; outer--)
            if (try_without(search, outer - count + 1, outer))
                return true;
    return false;
}

/* Cuts the data into tiles of at most `most` elements, and tries them from the suspect one on. */
static bool try_tiles(struct search *search, const struct test_case *frozen, int64_t most)
{
    const struct axes axes = axes_of(frozen);
    const int64_t patience = search->wrong.rank ? 64 : 1024;
    int64_t sizes[MAX_AXES] = {0}, counts[MAX_AXES] = {0}, tiles = 1, first = 0;
    for (int i = axes.aligned; i-- > 0;) {
        sizes[i] = axes.at[i].length < most ? axes.at[i].length : most;
        most /= sizes[i];
        counts[i] = (axes.at[i].length + sizes[i] - 1) / sizes[i];
        first += tiles * (place_of_fault(search, axes.at[i]) / sizes[i]);
        tiles *= counts[i];
    }
    for (int64_t turn = 0; tiles > 1 && turn < tiles && turn < patience; turn++) {
        struct draft draft = search_draft(search, frozen);
        int64_t tile = (first + turn) % tiles, within = tiles;
        for (int i = 0; i < axes.aligned; i++) {
            within /= counts[i];
            keep(&draft, axes.at[i], tile / within * sizes[i], sizes[i]);
            tile %= within;
        }
        if (search_try(search, &draft))
            return true;
    }
    return false;
}

/* A fill gives other data at another size, so a fault that needs a rare value is followed in the
 * data as it is. */
bool pick_tile(struct search *search)
{
    const tw_desc frame = frame_of(&search->best);
    const int64_t elements = tw_desc_elements(&frame);
    const int64_t fitting = MOST_SPELLED / search->best.info->input_count;
    const struct test_case *frozen = search_frozen(search);
    if (!frozen || elements < 2 || (elements > FEW_VALUES && !values_matter(search)))
        return search->stopped;
    for (int64_t parts = 64; parts >= 2; parts /= parts > 4 ? 4 : 2) {
        const int64_t most = (elements + parts - 1) / parts;
        if (try_tiles(search, frozen, most < fitting ? most : fitting))
            return true;
        if (most >= fitting)
            break;
    }
    return false;
}

/* After `in_turn`, the powers of two and their neighbours. */
static int64_t next_length(int64_t length, int64_t in_turn)
{
    int64_t power = 2;
    while (power < length)
        power *= 2;
    return length < in_turn || length >= power - 1 ? length + 1 : power - 1;
}

static bool has_seeded_layout(const struct test_case *c)
{
    bool found = false;
    for (int i = 0; i < c->tensor_count; i++)
        found |= c->tensors[i].given && c->tensors[i].layout != LAYOUT_DENSE &&
                 c->tensors[i].layout <= LAYOUT_STRIDED;
    return found;
}

/* Paddings change with the size too, so other seeds may bring back the alignment that it needs. */
static bool try_length(struct search *search, struct axis axis, int64_t length)
{
    const int64_t place = place_of_fault(search, axis);
    const int64_t begins[] = {0, place, place + 1 - length, axis.length};
    const bool reseed =
        has_seeded_layout(&search->best) && (length <= SEEDS || length >= axis.length - SEEDS / 2);
    for (int i = 0; i < COUNT(begins) + (reseed ? SEEDS : 0); i++) {
        struct draft draft = search_draft(search, &search->best);
        keep(&draft, axis, i < COUNT(begins) ? begins[i] : place, length);
        if (i >= COUNT(begins))
            draft.c.seed = (uint64_t)(i - COUNT(begins));
        if (search_try(search, &draft))
            return true;
    }
    return false;
}

bool shorten_axes(struct search *search)
{
    const struct axes axes = axes_of(&search->best);
    const double elements = (double)input_elements(&search->best) + 1;
    for (int i = 0; i < axes.count; i++) {
        const struct axis axis = axes.at[i];
        const int64_t in_turn =
            (int64_t)fmin(MOST_IN_TURN, sqrt(TURN_ELEMENTS * (double)axis.length / elements));
        for (int64_t length = 1; length < axis.length; length = next_length(length, in_turn))
            if (try_length(search, axis, length))
                return true;
    }
    return false;
}

/* A power of two keeps the remainders below it. */
static bool try_gaps(struct search *search, const struct test_case *base, struct axis axis)
{
    for (int64_t gap = INT64_C(1) << (63 - __builtin_clzll((uint64_t)axis.length - 1)); gap;
         gap /= 2) {
        const int64_t count = axis.length - gap, stride = count / PLACES + 1;
        for (int64_t head = count; head > -stride; head -= stride) {
            struct draft draft = search_draft(search, base);
            draft_cut(&draft, axis, (struct cut){0, count, head > 0 ? head : 0, gap});
            if (search_try(search, &draft))
                return true;
        }
    }
    return false;
}

bool remove_stretches(struct search *search)
{
    const struct axes axes = axes_of(&search->best);
    const struct test_case *bases[] = {&search->best, input_elements(&search->best) <= MOST_SPELLED
                                                          ? search_frozen(search)
                                                          : NULL};
    for (int base = 0; base < COUNT(bases); base++)
        for (int i = 0; bases[base] && i < axes.count; i++)
            if (try_gaps(search, bases[base], axes.at[i]))
                return true;
    return false;
}

/* A fault that needs so many elements, or rows, seldom needs them on several axes. */
bool fold_axes(struct search *search)
{
    const tw_desc frame = frame_of(&search->best);
    for (int inner = 0; inner < frame.rank - 1; inner++)
        for (int outer = frame.rank - 1; outer > inner; outer--)
            for (int drop = 1; drop >= 0; drop--) {
                struct draft draft = search_draft(search, &search->best);
                for (int back = outer; back > inner; back--)
                    draft_fold(&draft, back);
                for (int back = outer; drop && back > inner; back--)
                    draft_drop(&draft, back);
                if (search_try(search, &draft))
                    return true;
            }
    return false;
}

bool undo_broadcast(struct search *search)
{
    const tw_desc frame = frame_of(&search->best);
    if (tw_desc_elements(&frame) > MOST_SPELLED && has_values(&search->best))
        return false;
    struct draft draft = search_draft(search, &search->best);
    draft_spread(&draft);
    return search_try(search, &draft);
}
