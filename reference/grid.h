/* The grid that resize samples on, by ONNX's formulas in exact fractions. */
#ifndef REFERENCE_GRID_H
#define REFERENCE_GRID_H

#include "reference/reference.h"

__extension__ typedef __int128 ref_wide;

/* In its lowest terms, with a denominator above 0. */
typedef struct ref_ratio {
    ref_wide numerator, denominator;
} ref_ratio;

/* One axis. */
typedef struct ref_grid {
    int64_t original, resized; /* the two lengths */
    ref_ratio scale, start, end;
} ref_grid;

ref_grid ref_grid_of(const ref_call *call, int axis);
bool ref_grid_is_identity(const ref_grid *grid);

/* ONNX's x_original. */
ref_ratio ref_coordinate(const tw_resize_attrs *attrs, const ref_grid *grid, int64_t resized);

int64_t ref_whole_below(ref_ratio x);
int64_t ref_whole_above(ref_ratio x);
int64_t ref_whole_near(ref_ratio x, tw_nearest_mode mode);

/* x - whole, rounded only at the end. */
static inline double ref_beyond(ref_ratio x, int64_t whole)
{
    return (double)(x.numerator - whole * x.denominator) / (double)x.denominator;
}

#endif
