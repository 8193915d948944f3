/* The order of numbers by how plain they are: integers by size; floats by their digits, then by how
 * far they are from 1; and the positive one first. */
#ifndef VALIDATION_SIMPLER_H
#define VALIDATION_SIMPLER_H

#include "reference/element.h"

enum { MOST_SIMPLER = 768 };

struct numbers {
    int count;
    uint64_t bits[MOST_SIMPLER];
};

bool is_simpler(ref_type type, uint64_t a, uint64_t b);

/* Some that are simpler than this one, the simplest first. */
void list_simpler(ref_type type, uint64_t bits, struct numbers *numbers);

#endif
