#include "validation/cause/census.h"

#include <stdlib.h>

#include "validation/support/memory.h"
#include "validation/support/random.h"

enum { MOST_KINDS = 100000, SLOTS = 1 << 18 };

void census_open(struct census *census)
{
    *census = (struct census){.kinds = zeroed(MOST_KINDS, sizeof *census->kinds),
                              .slots = zeroed(SLOTS, sizeof *census->slots),
                              .known = TRAIT_COUNT};
    vocabularies_open(census->words);
}

void census_close(struct census *census)
{
    vocabularies_close(census->words);
    spool_close(&census->examples);
    free(census->kinds);
    free(census->slots);
}

bool has_smaller_case(const struct kind *a, const struct kind *b)
{
    return a->size != b->size                 ? a->size < b->size
           : a->line_length != b->line_length ? a->line_length < b->line_length
                                              : a->example < b->example;
}

/* Says whether the smallest case of its kind is now this one's. */
static bool count_kind(struct census *census, struct kind kind)
{
    memset(&kind.traits[census->known], 0, (TRAIT_COUNT - census->known) * sizeof *kind.traits);
    uint32_t at = random_fold(kind.failed, kind.traits, sizeof kind.traits) % SLOTS;
    for (; census->slots[at]; at = (at + 1) % SLOTS) {
        struct kind *same = &census->kinds[census->slots[at] - 1];
        if (same->failed != kind.failed ||
            memcmp(same->traits, kind.traits, sizeof kind.traits) != 0)
            continue;
        const bool smaller = has_smaller_case(&kind, same);
        kind.count = same->count += kind.count;
        if (smaller)
            *same = kind;
        return smaller;
    }
    census->kinds[census->count] = kind;
    census->slots[at] = (uint32_t)++census->count;
    return true;
}

/* What is said from fewer traits is as true, and the counts are as exact. */
static void make_room(struct census *census)
{
    while (census->count > MOST_KINDS / 4 * 3) {
        const int count = census->count;
        census->known--;
        census->count = 0;
        memset(census->slots, 0, SLOTS * sizeof *census->slots);
        for (int i = 0; i < count; i++)
            count_kind(census, census->kinds[i]);
    }
}

void census_add(struct census *census, const json_t *record)
{
    struct kind kind = {.count = 1,
                        .failed = status_fails(status_of(record)),
                        .line_length = (uint32_t)strlen(text_field(record, "case")),
                        .example = census->examples.size};
    if (!kind.failed && !status_passes(status_of(record)))
        return;
    if (census->count == MOST_KINDS)
        make_room(census);
    kind.size = traits_read(census->words, record, kind.traits);
    if (!count_kind(census, kind) || !kind.failed)
        return;
    char *text = must(json_dumps(record, JSON_COMPACT));
    spool_add(&census->examples, &(struct chain){0}, text, strlen(text));
    free(text);
}

json_t *census_example(struct census *census, const struct kind *kind)
{
    struct problem problem;
    json_t *record =
        spool_take_record(&census->examples, &(struct chain){.first = kind->example, .count = 1});
    if (!spool_check(&census->examples, &problem))
        fprintf(stderr, "twinop: a cause has no example: %s\n", problem.text);
    return record;
}
