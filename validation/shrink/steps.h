/* What the steps of a search share. A failing candidate may cost a worker or a timeout, and a
 * passing one costs next to nothing, so each step tries its least candidates first. */
#ifndef VALIDATION_STEPS_H
#define VALIDATION_STEPS_H

#include <jansson.h>

#include "validation/shrink/draft.h"
#include "validation/shrink/search.h"

enum {
    FEW_VALUES = 16,     /* are spelled out even if any others would fail too */
    MOST_TELLING = 32,   /* values other than 0; with more, a fill is the better line */
    MOST_SPELLED = 2048, /* so that a line stays one argument for a shell */
    SEEDS = 8            /* the first few, which give most of the paddings and alignments */
};

struct search {
    const struct oracle *oracle;
    const char *variant;
    struct test_case best;
    struct shape wrong;
    struct draft frozen; /* the best with its data, once a step has wanted that */
    json_t *tried;       /* a set of the hashes of lines */
    char *filled;        /* the latest best line that had no values */
    int adopted;
    bool may_freeze, any_values_fail, stopped;
};

/* Of the best case, or of its frozen form, without what no least case needs. */
struct draft search_draft(const struct search *search, const struct test_case *base);

/* The best case with values in place of its fills, until the next is adopted; NULL if it cannot be
 * had. */
const struct test_case *search_frozen(struct search *search);

/* Frees the draft, and adopts it if it is new, valid and fails alike. True means that the best case
 * has changed, or that the search has stopped. */
bool search_try(struct search *search, struct draft *draft);

/* Whether the best case stops failing when all its data is one value. */
bool values_matter(struct search *search);

/* Whether a candidate may have this many values in its line. */
bool can_spell(const struct search *search, int64_t values);

/* Whether any input's values are written, and how many of them are not 0. */
bool has_values(const struct test_case *c);
int64_t telling_values(const struct test_case *c);

/* Returns as search_try does. */
typedef bool search_step(struct search *search);

/* In leaps.c: */
search_step leap, leap_to_row;
/* In shapes.c: */
search_step drop_axes, pick_tile, shorten_axes, remove_stretches, fold_axes, simplify_broadcast;
/* In settings.c: */
search_step simplify_layouts, drop_settings, widen_ranges, simplify_attributes, simplify_fills,
    lower_seed;
/* In values.c: */
search_step respell, simplify_quantization, simplify_values;

/* Takes away every setting that needs no other kernel, all at once. */
void make_plain(struct test_case *c);

#endif
