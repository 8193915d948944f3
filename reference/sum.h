/* A sum of real terms, and how far f32 arithmetic may be from it in any order. The bounds are
 * derived in docs/families/reduction.md. */
#ifndef REFERENCE_SUM_H
#define REFERENCE_SUM_H

#include "reference/writing.h"

/* Starts as all zeros. */
struct ref_sum {
    double total, lost;        /* of the finite terms; `lost` is what rounding took from `total` */
    double positive, negative; /* their magnitudes, by sign: every partial sum lies between them */
    double count;              /* of those that are not 0 */
    double quantum;    /* a power of two that divides them all, while the sum may be exact */
    double not_finite; /* the sum of the others */
};

void ref_sum_add(struct ref_sum *sum, double term);
double ref_sum_value(const struct ref_sum *sum);

/* Below FLT_MIN an operation is off by up to this, and not by a share of its result. */
static inline double ref_grain(const ref_call *call)
{
    return call->flushes ? FLT_MIN : FLT_TRUE_MIN;
}

/* Whether f32 holds every term and every partial sum, were it to have no greatest number and were
 * `grain` its least. */
bool ref_sum_is_exact(const struct ref_sum *sum, double grain);

/* The most additions that a term goes through, where `count` of `length` are not neutral. */
double ref_additions(const ref_call *call, double count, int64_t length);

/* The error of an inexact sum of `length` terms, each of which was itself rounded so many times. */
double ref_sum_error(const ref_call *call, const struct ref_sum *sum, int64_t length,
                     double roundings, double grain);

/* Whether the order of adding can decide between an infinity and another result. */
bool ref_sum_may_overflow(const struct ref_sum *sum, double error);

#endif
