/* What the references of the normalizations share. docs/families/normalization.md derives their
 * bounds. */
#ifndef REFERENCE_NORMALIZATION_H
#define REFERENCE_NORMALIZATION_H

#include "reference/writing.h"

/* The elements that are normalized together: runs of `run` neighbours, whose starts are `pitch`
 * apart. */
struct norm_row {
    int64_t start, length, run, pitch;
};

static inline int64_t norm_index(const struct norm_row *row, int64_t column)
{
    return row->start + column / row->run * row->pitch + column % row->run;
}

static inline struct norm_row norm_dense_row(int64_t start, int64_t length)
{
    return (struct norm_row){start, length, length, length};
}

/* How many elements the axes from this one on have; a negative one counts from the end. */
int64_t norm_span(const ref_tensor *x, int64_t axis);

/* Calls `visit` for each row along the axis. */
void norm_each_along(ref_call *call, int64_t axis,
                     void (*visit)(ref_call *call, const struct norm_row *row));

/* The number that an element stands for, unrounded. */
double norm_real(const ref_tensor *x, int64_t index);

/* Describes y as x is. */
void norm_derive(ref_call *call);

/* Below FLT_MIN an operation is off by this fixed amount, and not by a share of its result. */
static inline double norm_grain(const ref_call *call)
{
    return call->flushes ? FLT_MIN : FLT_TRUE_MIN;
}

/* The most additions that one of so many terms goes through. */
static inline double norm_additions(const ref_call *call, double terms)
{
    return call->strict ? fmin(terms, 128) : terms;
}

/* (x - mean) / deviation, and how far the sums may move it towards zero and away from it. Both are
 * 0 if it must be exact, and REF_UNJUDGED if nothing can be told. */
struct norm_quotient {
    double value, inward, outward;
    double size, deviation; /* the size is |x| + |mean| */
};

/* Puts quotient * scale + bias into y. */
void norm_put_scaled(ref_call *call, int64_t index, struct norm_quotient quotient, double scale,
                     double bias);

#endif
