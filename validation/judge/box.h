/* Boxes of a tensor, and going through their elements. */
#ifndef VALIDATION_BOX_H
#define VALIDATION_BOX_H

#include <stdio.h>

#include "reference/reference.h"

int64_t box_volume(const tw_box *box, int rank);
tw_box box_whole(const tw_desc *desc);
tw_box box_intersection(tw_box a, const tw_box *b);

/* As [0:2, 4:9], and as [1, 7]. */
void print_box(FILE *stream, const tw_box *box, int rank);
void print_index(FILE *stream, const ref_tensor *tensor, int64_t dense);

/* One row of a box: a run along the last axis. A scalar has one of length 1. */
struct box_row {
    const tw_desc *desc;
    tw_box box;
    int64_t index[TW_MAX_RANK]; /* of the row's first element */
    int64_t length;             /* 0 past the last row */
    int64_t dense;              /* where that element is in row-major order */
    int64_t laid, step;         /* and in the descriptor's buffer, and how far to the next */
};

struct box_row box_first_row(const tw_desc *desc, const tw_box *box);
void box_next_row(struct box_row *row);

#define FOR_EACH_ROW(row, desc, box) \
    for (struct box_row row = box_first_row(desc, box); (row).length; box_next_row(&(row)))

#endif
