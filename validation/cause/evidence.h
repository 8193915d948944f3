/* The census as bit sets, so that a conjunction of conditions is quick to count. */
#ifndef VALIDATION_EVIDENCE_H
#define VALIDATION_EVIDENCE_H

#include "validation/cause/condition.h"

enum { WORD_BITS = 64 };

/* A set has a bit for each kind, and another for the variants that passed before a kind failed.
 * Each operator has whole words for its failures, and then for its passes. */
struct evidence {
    const struct census *census;
    int op_count, word_count;
    struct stretch {
        int failures, passes, end;
    } ops[MOST_OPS + 1];
    const struct kind **kinds; /* by bit; NULL where a word is padded */
    /* The conditions that tell some failure from some pass, no two of them alike. */
    int clue_count;
    struct clue {
        const struct condition *condition;
        uint64_t *set;
        double cost; /* in nats: what chance alone could give the best of so many */
    } * clues;
};

void evidence_open(struct evidence *evidence, const struct census *census,
                   const struct conditions *conditions);
void evidence_close(struct evidence *evidence);

/* An empty set, or a copy. Release it with free. */
uint64_t *set_new(const struct evidence *evidence, const uint64_t *from);

static inline bool set_has(const uint64_t *set, int bit)
{
    return set[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

static inline void set_flip(uint64_t *set, int bit)
{
    set[bit / WORD_BITS] ^= UINT64_C(1) << bit % WORD_BITS;
}

static inline void set_add(const struct evidence *evidence, uint64_t *set, const uint64_t *more)
{
    for (int word = 0; word < evidence->word_count; word++)
        set[word] |= more[word];
}

/* Of the bits that both have, in the words from `begin` up to `end`. */
static inline int set_count(const uint64_t *a, const uint64_t *b, int begin, int end)
{
    int count = 0;
    for (int word = begin; word < end; word++)
        if (a[word] & b[word])
            count += __builtin_popcountll(a[word] & b[word]);
    return count;
}

/* Whether the bit stands for a pass, or for the earlier variants of a failure. */
bool is_pass(const struct evidence *evidence, int bit);
uint32_t trait_at(const struct evidence *evidence, int bit, enum trait trait);

#endif
