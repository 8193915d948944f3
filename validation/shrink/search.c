#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "validation/kernel/fit.h"
#include "validation/shrink/steps.h"
#include "validation/support/memory.h"
#include "validation/support/random.h"

enum { MOST_FROZEN = 1 << 26 };

static void inline_small(struct elements *list)
{
    if (list->path && list->count <= MOST_SPELLED) {
        list->path = NULL;
        list->shape = (struct shape){1, {list->count}};
    }
}

struct draft search_draft(const struct search *search, const struct test_case *base)
{
    struct draft draft = draft_of(base);
    struct test_case *c = &draft.c;
    if (search->variant && wants_all_variants(c))
        c->variant = search->variant;
    c->needs_strict = false;
    c->no_tails = false; /* or any shape with a tail would seem to fail alike */
    for (int i = 0; i < c->tensor_count; i++) {
        struct case_tensor *tensor = &c->tensors[i];
        if (i >= c->info->input_count)
            tensor->values = (struct elements){0};
        tensor->rtol = tensor->atol = -1;
        inline_small(&tensor->values);
        inline_small(&tensor->scales);
        inline_small(&tensor->zeros);
    }
    return draft;
}

const struct test_case *search_frozen(struct search *search)
{
    if (!search->may_freeze || input_elements(&search->best) > MOST_FROZEN)
        return NULL;
    if (!search->frozen.c.info) {
        search->frozen = draft_of(&search->best);
        if (!draft_freeze(&search->frozen))
            draft_free(&search->frozen);
    }
    return search->frozen.c.info ? &search->frozen.c : NULL;
}

static int64_t spelled_values(const struct test_case *c)
{
    int64_t count = 0;
    for (int i = 0; i < c->info->input_count; i++)
        count += c->tensors[i].values.path ? 0 : c->tensors[i].values.count;
    return count;
}

bool can_spell(const struct search *search, int64_t values)
{
    return values <= MOST_SPELLED || values <= spelled_values(&search->best);
}

bool has_values(const struct test_case *c)
{
    bool found = false;
    for (int i = 0; i < c->info->input_count; i++)
        found |= c->tensors[i].values.data != NULL;
    return found;
}

int64_t telling_values(const struct test_case *c)
{
    int64_t count = 0;
    for (int i = 0; i < c->info->input_count; i++) {
        const struct elements *values = &c->tensors[i].values;
        for (int64_t at = 0; at < values->count; at++)
            count += ref_load(tw_dtype_describe(values->dtype), values->data, at) != 0;
    }
    return count;
}

static char *key_of(const char *line)
{
    return formatted("%" PRIx64, random_fold(0, line, strlen(line)));
}

/* Earlier best lines count as tried too, so the search cannot go in circles. */
static bool is_new(struct search *search, const char *line)
{
    char *key = key_of(line);
    const bool found = json_object_get(search->tried, key);
    json_object_set_new(search->tried, key, json_true());
    free(key);
    return !found;
}

/* A draft cannot follow the shape of an output that lacks some of the inputs' axes. */
static bool pull_window_in(struct test_case *c)
{
    bool moved = false;
    for (int axis = 0; c->described && axis < c->window.count; axis++) {
        tw_box *box = &c->window.box;
        const int64_t over =
            box->end[axis] - case_output(c, case_first_output(c))->desc.shape[axis];
        if (over <= 0)
            continue;
        box->begin[axis] = box->begin[axis] > over ? box->begin[axis] - over : 0;
        box->end[axis] -= over;
        moved = true;
    }
    return moved;
}

static bool same_types(const struct test_case *a, const struct test_case *b)
{
    bool same = true;
    for (int i = 0; i < a->tensor_count; i++)
        same &= !a->tensors[i].given || a->tensors[i].desc.dtype == b->tensors[i].desc.dtype;
    return same;
}

/* Takes a line over, and gives the canonical one; or NULL if it is old or invalid. Another type
 * would be another program, and most likely another fault. The case is to be freed either way. */
static char *read_candidate(struct search *search, char *text, struct test_case *c)
{
    struct problem problem;
    *c = (struct test_case){0};
    const bool read = is_new(search, text) && case_from_line(text, c, &problem);
    const bool moved = read && pull_window_in(c);
    const bool valid = read && case_check(c, &problem) && same_types(c, &search->best) &&
                       (!c->kernel || kernel_may_follow(&search->best, c));
    char *line = moved || valid ? case_line(c) : NULL;
    const bool again = line && strcmp(line, text) != 0;
    free(text);
    if (!again)
        return line;
    case_free(c);
    return read_candidate(search, line, c);
}

static void adopt(struct search *search, struct test_case *c, const char *line)
{
    draft_free(&search->frozen);
    case_free(&search->best);
    search->best = *c;
    *c = (struct test_case){0};
    search->adopted++;
    if (!has_values(&search->best)) {
        free(search->filled);
        search->filled = must(strdup(line));
    }
}

/* Takes the text over, and says whether it fails alike. */
static bool ask(struct search *search, char *text, bool adopting)
{
    const struct oracle *oracle = search->oracle;
    struct test_case c;
    struct shape wrong = {0};
    char *line = read_candidate(search, text, &c);
    const enum answer answer = line ? oracle->ask(oracle->user, &c, line, &wrong) : ANSWER_NO;
    search->stopped = answer == ANSWER_STOP;
    if (answer == ANSWER_FAILS_ALIKE && adopting) {
        adopt(search, &c, line);
        search->wrong = wrong;
        oracle->adopt(oracle->user, line);
    }
    case_free(&c);
    free(line);
    return answer == ANSWER_FAILS_ALIKE;
}

static bool ask_draft(struct search *search, struct draft *draft, bool adopting)
{
    const bool fits = can_spell(search, spelled_values(&draft->c));
    char *text = fits && !search->stopped ? case_line(&draft->c) : NULL;
    draft_free(draft);
    return text && ask(search, text, adopting);
}

bool search_try(struct search *search, struct draft *draft)
{
    return ask_draft(search, draft, true) || search->stopped;
}

bool values_matter(struct search *search)
{
    if (search->any_values_fail)
        return false;
    struct draft draft = search_draft(search, &search->best);
    draft_thaw(&draft, FILL_CONSTANT);
    bool is_best = true;
    for (int i = 0; i < draft.c.info->input_count; i++) {
        const struct case_tensor *tensor = &search->best.tensors[i];
        is_best &= !tensor->given || (tensor->fill == FILL_CONSTANT && !tensor->values.data);
    }
    search->any_values_fail = ask_draft(search, &draft, false) || is_best;
    return !search->any_values_fail;
}

static bool tidy(struct search *search)
{
    struct draft draft = search_draft(search, &search->best);
    return search_try(search, &draft);
}

static void take_steps(struct search *search)
{
    static search_step *const steps[] = {
        /* Rank and sizes. */
        leap, drop_axes, pick_tile, shorten_axes, fold_axes, remove_stretches,
        /* Layout and attributes. */
        simplify_broadcast, simplify_layouts, drop_settings, widen_ranges, simplify_attributes,
        /* Values. */
        simplify_quantization, respell, simplify_values, simplify_fills, lower_seed, tidy};
    for (int before = -1; search->adopted != before;) {
        before = search->adopted;
        for (int i = 0; i < COUNT(steps); i++)
            while (!search->stopped && steps[i](search))
                continue;
    }
}

/* Where many values matter, their list tells less than the fill that gave them. */
static void return_to_fill(struct search *search)
{
    if (search->stopped || !search->filled || telling_values(&search->best) <= MOST_TELLING)
        return;
    char *key = key_of(search->filled);
    json_object_del(search->tried, key);
    free(key);
    search->may_freeze = false;
    if (ask(search, must(strdup(search->filled)), true))
        take_steps(search);
}

bool search_least(const struct lead *lead, const struct oracle *oracle)
{
    struct search search = {oracle, lead->variant, .wrong = lead->wrong,
                            .tried = must(json_object()), .may_freeze = true};
    struct test_case c;
    struct problem problem;
    search.stopped = !case_from_line(lead->line, &c, &problem) || !case_check(&c, &problem);
    if (!search.stopped) {
        is_new(&search, lead->line);
        adopt(&search, &c, lead->line);
        if (!leap(&search))
            leap_to_row(&search);
        take_steps(&search);
        return_to_fill(&search);
    }
    case_free(&c);
    draft_free(&search.frozen);
    case_free(&search.best);
    json_decref(search.tried);
    free(search.filled);
    return !search.stopped;
}
