/* The mean and variance of a row, and what rounding may do to all that follows from them. */
#ifndef REFERENCE_MOMENTS_H
#define REFERENCE_MOMENTS_H

#include "reference/normalization.h"

/* What a stable algorithm may make of a row. */
struct leeway {
    bool overflows, known;
    double mean, variance; /* how far off they may be */
    double least, most;    /* of the deviation */
};

struct moments {
    double length, epsilon;
    double first, rest;         /* the mean is their sum, apart so that none of it is lost */
    double variance, deviation; /* the deviation includes epsilon */
    struct leeway leeway;
};

/* A true value, and how far off it may be. */
struct estimate {
    double value, error;
};

struct moments moments_of(const ref_call *call, const struct norm_row *row, double epsilon);

struct norm_quotient moments_standardize(const ref_call *call, const struct moments *row, double x);

struct estimate moments_mean(const ref_call *call, const struct moments *row);
struct estimate moments_variance(const ref_call *call, const struct moments *row);
struct estimate moments_inverse_deviation(const ref_call *call, const struct moments *row);

#endif
