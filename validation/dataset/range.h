/* Text that stands for many values: 1..130, 0..64..8, or a shape with such axes. */
#ifndef VALIDATION_RANGE_H
#define VALIDATION_RANGE_H

#include <stdint.h>

#include "validation/support/problem.h"

/* Counts stop at UINT64_MAX, which is past every limit. */
static inline uint64_t saturated_sum(uint64_t a, uint64_t b)
{
    return __builtin_add_overflow(a, b, &a) ? UINT64_MAX : a;
}

static inline uint64_t saturated_product(uint64_t a, uint64_t b)
{
    return __builtin_mul_overflow(a, b, &a) ? UINT64_MAX : a;
}

/* Whether the text is meant to hold a range. The next two take only such text. */
bool range_present(const char *text);

bool range_count(const char *text, bool shape, uint64_t *count, struct problem *problem);

/* Value `index` of the `count` that range_count gave, last axis fastest. It is never longer than
 * `text`, since no integer in a range has more characters than both of its ends. */
void range_value(const char *text, bool shape, uint64_t count, uint64_t index, char *value);

#endif
