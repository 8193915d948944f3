/* Drawing single elements, each from its own stream of random numbers. */
#ifndef VALIDATION_DRAW_H
#define VALIDATION_DRAW_H

#include "validation/fill/fill.h"
#include "validation/support/random.h"

struct dice {
    uint64_t key, thrown;
};

static inline uint64_t roll(struct dice *dice)
{
    return random_at(dice->key, dice->thrown++);
}

/* From 0 to `count` - 1. */
static inline int64_t roll_below(struct dice *dice, int64_t count)
{
    return (int64_t)(roll(dice) % (uint64_t)count);
}

/* From 0 up to 1. */
static inline double roll_fraction(struct dice *dice)
{
    return (double)(roll(dice) >> 11) * 0x1p-53;
}

static inline double roll_sign(struct dice *dice)
{
    return roll(dice) & 1 ? -1 : 1;
}

/* An element's place. A row is a run along the last axis. */
struct spot {
    ref_type type;
    int64_t row, column, length;
    int32_t zero;    /* the stored value that stands for 0 */
    struct dice own; /* the element's */
    uint64_t row_key, tensor_key;
    double neutral; /* the tensor's, from the operator table */
};

/* The fills that need nothing but that. `exhaustive` is not among them. */
uint64_t draw(enum fill fill, struct spot *spot);

/* The same for an input of a sum of so many products. */
uint64_t draw_factor(enum fill fill, int input, int64_t terms, struct spot *spot);

/* Indices into the axis that the case's `axis` names. Only `edges` has some out of range. */
void fill_indices(const struct test_case *c, const ref_tensor *indices, enum fill fill,
                  uint64_t key);

/* A stored value so many steps along its type's order, as far as that goes without a NaN. */
uint64_t step_from(ref_type type, uint64_t bits, int64_t steps);

/* Whether some of a case's indices are, or may be filled, out of range. */
bool indices_may_stray(const struct test_case *c, const struct case_tensor *indices);

#endif
