/* Telling the reader which elements are wrong. */
#ifndef VALIDATION_EXPLAIN_H
#define VALIDATION_EXPLAIN_H

#include "validation/judge/box.h"
#include "validation/judge/interval.h"
#include "validation/judge/map.h"

struct wrong_element {
    int64_t index; /* in row-major order */
    uint64_t got;
    double share, distance;
};

/* The wrong elements of one output. Starts zeroed. */
struct wrongs {
    int64_t count, unwritten;
    struct wrong_element first, worst;
    tw_box bounds;
    int64_t first_column, varying_bits; /* the bits in which their columns differ */
    struct map map;
};

void wrongs_add(struct wrongs *wrongs, const struct box_row *row, int64_t along,
                struct wrong_element element, bool unwritten);

void wrongs_explain(const struct wrongs *wrongs, const struct test_case *c, const ref_call *call,
                    int output, const struct allowance *allowance, const tw_box *judged,
                    FILE *stream);

#endif
