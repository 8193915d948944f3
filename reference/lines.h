/* Lines: all the elements of a tensor that differ only on some axes, in row-major order. */
#ifndef REFERENCE_LINES_H
#define REFERENCE_LINES_H

#include "reference/writing.h"

struct ref_axes {
    bool has[TW_MAX_RANK];
};

struct ref_axes ref_one_axis(const ref_tensor *x, int64_t axis);

struct ref_line {
    const ref_tensor *tensor;
    int64_t start, length;
    int rank; /* its own axes, from the last to the first */
    int64_t shape[TW_MAX_RANK], steps[TW_MAX_RANK];
};

/* Lines are numbered in the row-major order of the other axes. */
struct ref_line ref_line_of(const ref_tensor *tensor, struct ref_axes axes, int64_t number);
int64_t ref_line_count(const ref_tensor *tensor, struct ref_axes axes);

/* The index in the tensor of a line's element. */
int64_t ref_line_index(const struct ref_line *line, int64_t at);

/* Describes y as x with these axes at length 1, or without them. */
void ref_describe_reduced(ref_call *call, tw_dtype usual, struct ref_axes axes, bool keep);

/* For the form `reduce`: its derive, and a compute that calls `put` for each element of y. */
typedef void ref_put_line(ref_call *call, const struct ref_line *line, int64_t index);
void ref_derive_reduce(ref_call *call);
void ref_reduce(ref_call *call, ref_put_line *put);

#endif
