/* The steps that spell data out, and make its numbers and the scales plainer. */
#include "validation/shrink/simpler.h"
#include "validation/shrink/steps.h"

enum kind { VALUES, SCALES, ZEROS };

struct list {
    int tensor;
    enum kind kind;
};

static struct elements *elements_of(struct test_case *c, struct list list)
{
    struct case_tensor *tensor = &c->tensors[list.tensor];
    return list.kind == VALUES   ? &tensor->values
           : list.kind == SCALES ? &tensor->scales
                                 : &tensor->zeros;
}

static uint64_t neutral_of(struct list list)
{
    return list.kind == SCALES ? ref_encode(tw_dtype_describe(TW_F32), 1) : 0;
}

static uint64_t element_at(const struct elements *elements, int64_t index)
{
    return ref_load(tw_dtype_describe(elements->dtype), elements->data, index);
}

static void set_element(struct elements *elements, int64_t index, uint64_t bits)
{
    ref_store(tw_dtype_describe(elements->dtype), elements->data, index, bits);
}

/* Data is spelled out where it is short or tells something, and is a fill elsewhere. */
bool respell(struct search *search)
{
    const int64_t elements = input_elements(&search->best);
    const bool spell =
        elements <= FEW_VALUES || (elements <= MOST_SPELLED && values_matter(search));
    const struct test_case *base = spell ? search_frozen(search) : &search->best;
    if (!base || (!spell && !has_values(base)))
        return false;
    struct draft draft = search_draft(search, base);
    if (!spell)
        draft_thaw(&draft, FILL_UNIFORM);
    return search_try(search, &draft);
}

/* Says whether anything but neutral elements is left in the stretch. */
static bool clear_stretch(struct search *search, struct list list, int64_t begin, int64_t end)
{
    const struct elements *had = elements_of(&search->best, list);
    end = end < had->count ? end : had->count;
    while (begin < end && element_at(had, begin) == neutral_of(list))
        begin++;
    if (begin >= end)
        return false;
    struct draft draft = search_draft(search, &search->best);
    struct elements *elements = elements_of(&draft.c, list);
    draft_own(&draft, elements);
    for (int64_t i = begin; i < end; i++)
        set_element(elements, i, neutral_of(list));
    return !search_try(search, &draft);
}

/* By halves. Says whether few enough are left to be taken one by one. */
static bool clear_list(struct search *search, struct list list)
{
    const int64_t count = elements_of(&search->best, list)->count;
    for (int64_t size = count; size > 0 && !search->stopped; size = size > 1 ? (size + 1) / 2 : 0) {
        int left = 0;
        for (int64_t begin = 0; begin < count; begin += size)
            if (clear_stretch(search, list, begin, begin + size) && ++left > MOST_TELLING)
                return false;
    }
    return true;
}

/* A fault may need two numbers to be equal, or neighbours, so those of `from` move with it. Fails
 * unless `to` is simpler than all that they were, which keeps the search from going in circles. */
static bool move_together(struct draft *draft, struct list list, uint64_t from, uint64_t to)
{
    const tw_dtype dtype = elements_of(&draft->c, list)->dtype;
    ref_type type = tw_dtype_describe(dtype);
    for (list.tensor = 0; list.tensor < draft->c.tensor_count; list.tensor++) {
        struct elements *elements = elements_of(&draft->c, list);
        if (!elements->data || elements->dtype != dtype || elements->count > MOST_SPELLED)
            continue;
        draft_own(draft, elements);
        for (int64_t i = 0; i < elements->count; i++) {
            const uint64_t bits = element_at(elements, i), apart = bits - from;
            if (bits == neutral_of(list) || apart + 1 > 2)
                continue;
            if (!is_simpler(type, to, bits))
                return false;
            set_element(elements, i, (to + apart) & ref_mask(type));
        }
    }
    return true;
}

static bool simplify_element(struct search *search, struct list list, int64_t index)
{
    const struct elements *had = elements_of(&search->best, list);
    if (index >= had->count || element_at(had, index) == neutral_of(list))
        return false;
    const uint64_t from = element_at(had, index);
    struct numbers numbers;
    list_simpler(tw_dtype_describe(had->dtype), from, &numbers);
    for (int i = 0; i < numbers.count; i++) {
        struct draft draft = search_draft(search, &search->best);
        if (move_together(&draft, list, from, numbers.bits[i]) && search_try(search, &draft))
            return true;
        draft_free(&draft);
        draft = search_draft(search, &search->best);
        draft_own(&draft, elements_of(&draft.c, list));
        set_element(elements_of(&draft.c, list), index, numbers.bits[i]);
        if (search_try(search, &draft))
            return true;
    }
    return false;
}

/* It goes on after a success, as starting again would try the earlier elements each time. */
static bool simplify_lists(struct search *search, enum kind kind, int tensors)
{
    const int before = search->adopted;
    for (struct list list = {0, kind}; list.tensor < tensors; list.tensor++) {
        const int64_t count = elements_of(&search->best, list)->count;
        if (count > MOST_SPELLED || !clear_list(search, list))
            continue;
        for (int64_t i = 0; i < count; i++)
            while (!search->stopped && simplify_element(search, list, i))
                continue;
    }
    return search->adopted != before;
}

bool simplify_values(struct search *search)
{
    return simplify_lists(search, VALUES, search->best.info->input_count);
}

static bool try_per_tensor(struct search *search, int tensor, int64_t index)
{
    struct draft draft = search_draft(search, &search->best);
    draft.c.tensors[tensor].has_axis = false;
    for (struct list list = {tensor, SCALES}; list.kind <= ZEROS; list.kind++) {
        struct elements *elements = elements_of(&draft.c, list);
        if (!elements->data)
            continue;
        const uint64_t bits = element_at(elements, index);
        draft_replace(&draft, elements, 1);
        set_element(elements, 0, bits);
    }
    return search_try(search, &draft);
}

bool simplify_quantization(struct search *search)
{
    const int tensors = search->best.tensor_count;
    for (int i = 0; i < tensors; i++) {
        const struct case_tensor *tensor = &search->best.tensors[i];
        for (int64_t at = 0; tensor->has_axis && at < tensor->desc.quant.count && at < FEW_VALUES;
             at++)
            if (try_per_tensor(search, i, at))
                return true;
    }
    return simplify_lists(search, SCALES, tensors) || simplify_lists(search, ZEROS, tensors);
}
