/* The steps that reduce rank and sizes. */
#include "validation/shrink/axes.h"

enum { TURN_ELEMENTS = 1 << 21, PLACES = 32 };

/* Keeps one slice of the axes from `inner` to `outer`, and drops them. */
static bool try_without(struct search *search, int inner, int outer)
{
    const struct axes axes = axes_of(&search->best);
    struct draft draft = search_draft(search, &search->best);
    for (int i = 0; i < axes.aligned; i++)
        if (axes.at[i].back >= inner && axes.at[i].back <= outer)
            keep_part(&draft, axes.at[i], place_of_fault(search, axes.at[i]), 1);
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
    int64_t sizes[COUNT(axes.at)] = {0}, counts[COUNT(axes.at)] = {0}, tiles = 1, first = 0;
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
            keep_part(&draft, axes.at[i], tile / within * sizes[i], sizes[i]);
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

/* A large file is not to be copied for a line that would be too long. */
static bool can_cut(const struct search *search, struct axis axis, int64_t length)
{
    int64_t values = 0;
    for (int i = 0; i < search->best.info->input_count; i++)
        values += search->best.tensors[i].values.count;
    return can_spell(search, values / axis.length * length);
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
        keep_part(&draft, axis, i < COUNT(begins) ? begins[i] : place, length);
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
        for (int64_t length = 1; length < axis.length && can_cut(search, axis, length);
             length = next_length(length, in_turn))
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
        for (int64_t head = count; head > -stride && can_cut(search, axis, count); head -= stride) {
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
    const int64_t elements = input_elements(&search->best);
    const bool freeze =
        elements <= MOST_IN_TURN || (elements <= MOST_SPELLED && values_matter(search));
    const struct test_case *bases[] = {&search->best, freeze ? search_frozen(search) : NULL};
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

/* Where a broadcast has to stay, its operand may do without its first axis. */
bool simplify_broadcast(struct search *search)
{
    const struct test_case *best = &search->best;
    const tw_desc frame = frame_of(best);
    struct draft draft = search_draft(search, best);
    if (tw_desc_elements(&frame) <= MOST_SPELLED || !has_values(best))
        draft_spread(&draft);
    if (search_try(search, &draft))
        return true;
    for (int i = 0; i < best->tensor_count; i++) {
        const tw_desc *desc = &best->tensors[i].desc;
        if (!has_own_shape(best, i) || !desc->rank ||
            (is_data_input(best, i) && tw_desc_elements(desc) >= tw_desc_elements(&frame)))
            continue;
        draft = search_draft(search, best);
        for (int other = 0; other < best->tensor_count; other++)
            draft.in_frame[other] = other == i;
        draft_drop(&draft, desc->rank - 1);
        if (search_try(search, &draft))
            return true;
    }
    return false;
}
