#include "validation/cause/evidence.h"

#include <math.h>
#include <stdlib.h>

#include "validation/support/memory.h"

/* Past this, the least natural conditions are left out. */
enum { MOST_CLUE_BYTES = 14 << 20 };

uint64_t *set_new(const struct evidence *evidence, const uint64_t *from)
{
    uint64_t *set = zeroed(evidence->word_count + 1, sizeof *set);
    return from ? memcpy(set, from, evidence->word_count * sizeof *set) : set;
}

bool is_pass(const struct evidence *evidence, int bit)
{
    return bit >= evidence->ops[evidence->kinds[bit]->traits[TRAIT_OP]].passes * WORD_BITS;
}

uint32_t trait_at(const struct evidence *evidence, int bit, enum trait trait)
{
    const struct kind *kind = evidence->kinds[bit];
    const bool earlier = trait == TRAIT_VARIANT && kind->failed && is_pass(evidence, bit);
    return kind->traits[earlier ? TRAIT_EARLIER : trait];
}

static bool shows_a_pass(const struct kind *kind)
{
    return !kind->failed || kind->traits[TRAIT_EARLIER];
}

static void place_kinds(struct evidence *evidence)
{
    const struct kind *first = evidence->census->kinds, *end = first + evidence->census->count;
    struct stretch next[MOST_OPS + 1] = {{0}};
    for (const struct kind *kind = first; kind < end; kind++) {
        next[kind->traits[TRAIT_OP]].failures += kind->failed;
        next[kind->traits[TRAIT_OP]].passes += shows_a_pass(kind);
    }
    for (int op = 0; op < evidence->op_count; op++) {
        struct stretch *words = &evidence->ops[op];
        words->failures = evidence->word_count;
        words->passes = words->failures + (next[op].failures + WORD_BITS - 1) / WORD_BITS;
        words->end = words->passes + (next[op].passes + WORD_BITS - 1) / WORD_BITS;
        evidence->word_count = words->end;
        next[op] =
            (struct stretch){words->failures * WORD_BITS, .passes = words->passes * WORD_BITS};
    }
    evidence->kinds = zeroed(evidence->word_count * WORD_BITS + 1, sizeof(struct kind *));
    for (const struct kind *kind = first; kind < end; kind++) {
        if (kind->failed)
            evidence->kinds[next[kind->traits[TRAIT_OP]].failures++] = kind;
        if (shows_a_pass(kind))
            evidence->kinds[next[kind->traits[TRAIT_OP]].passes++] = kind;
    }
}

enum { HOLDS = 1, FAILS = 2 };

/* Gives what it did for any of the kinds in these words. */
static unsigned mark(const struct evidence *evidence, const struct condition *condition,
                     enum trait of_failure, int begin, int end, uint64_t *set)
{
    unsigned seen = 0;
    for (int bit = begin * WORD_BITS; bit < end * WORD_BITS && evidence->kinds[bit]; bit++) {
        const struct kind *kind = evidence->kinds[bit];
        const bool holds =
            condition_holds(condition, kind->traits[kind->failed ? of_failure : condition->trait]);
        set[bit / WORD_BITS] |= (uint64_t)holds << bit % WORD_BITS;
        seen |= holds ? HOLDS : FAILS;
    }
    return seen;
}

/* NULL if it holds for no failure, or for every pass. */
static uint64_t *set_of(const struct evidence *evidence, const struct condition *condition)
{
    const enum trait trait = condition->trait;
    const struct stretch *end = evidence->ops + evidence->op_count;
    uint64_t *set = set_new(evidence, NULL);
    unsigned failures = 0, passes = 0;
    for (const struct stretch *op = evidence->ops; op < end; op++)
        failures |= mark(evidence, condition, trait, op->failures, op->passes, set);
    for (const struct stretch *op = evidence->ops; op < end && failures & HOLDS; op++)
        passes |= mark(evidence, condition, trait == TRAIT_VARIANT ? TRAIT_EARLIER : trait,
                       op->passes, op->end, set);
    if (passes & FAILS)
        return set;
    free(set);
    return NULL;
}

static bool is_new(const struct evidence *evidence, const uint64_t *set)
{
    for (int i = 0; i < evidence->clue_count; i++)
        if (!memcmp(evidence->clues[i].set, set, evidence->word_count * sizeof *set))
            return false;
    return true;
}

void evidence_open(struct evidence *evidence, const struct census *census,
                   const struct conditions *conditions)
{
    *evidence = (struct evidence){census, (int)json_array_size(census->words[OPS].words) + 1,
                                  .clues = zeroed(conditions->count, sizeof(struct clue))};
    place_kinds(evidence);
    const size_t most = MOST_CLUE_BYTES / sizeof(uint64_t) / (evidence->word_count + 1);
    for (int i = 0; i < conditions->count && (size_t)evidence->clue_count < most; i++) {
        uint64_t *set = set_of(evidence, &conditions->at[i]);
        if (set && is_new(evidence, set))
            evidence->clues[evidence->clue_count++] = (struct clue){&conditions->at[i], .set = set};
        else
            free(set);
    }
    double odds = 0;
    for (int i = 0; i < evidence->clue_count; i++)
        odds += exp(-evidence->clues[i].condition->oddness);
    for (int i = 0; i < evidence->clue_count; i++)
        evidence->clues[i].cost = log(odds) + evidence->clues[i].condition->oddness + 2;
}

void evidence_close(struct evidence *evidence)
{
    for (int i = 0; i < evidence->clue_count; i++)
        free(evidence->clues[i].set);
    free(evidence->clues);
    free(evidence->kinds);
}
