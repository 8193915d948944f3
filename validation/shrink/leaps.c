/* The first steps, which try to do without nearly everything at once. */
#include <stdlib.h>

#include "validation/shrink/axes.h"

/* One element, at each rank in turn. */
static bool try_one_element(struct search *search, const struct test_case *base, bool plain,
                            bool zero)
{
    const struct axes axes = axes_of(base);
    const int had = frame_of(base).rank;
    for (int rank = 0; rank <= had; rank++) {
        struct draft draft = search_draft(search, base);
        for (int i = 0; i < axes.aligned; i++)
            keep_part(&draft, axes.at[i], place_of_fault(search, axes.at[i]), 1);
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
        keep_part(&draft, row, 0, length);
        if (search_try(search, &draft))
            return true;
    }
    return false;
}
