/* A tolerance that a dataset or a case sets for an output, in place of twinop's. */
#ifndef VALIDATION_OWN_TOLERANCE_H
#define VALIDATION_OWN_TOLERANCE_H

#include <stdio.h>

#include "reference/reference.h"
#include "validation/dataset/yaml.h"

/* An element may be off by ulp * (a step of its type) + rtol * |its true value| + atol. */
struct own_tolerance {
    bool set;
    double ulp, rtol, atol;
};

/* As on a case line: "ulp:4,atol:1e-06". */
bool own_tolerance_read(const char *text, struct own_tolerance *tolerance, struct problem *problem);
void own_tolerance_print(FILE *stream, const struct own_tolerance *tolerance);

/* A dataset's `tolerance` block. */
struct own_tolerances {
    struct own_tolerance of_all;
    int count;
    struct {
        const char *output; /* static text */
        struct own_tolerance tolerance;
    } named[REF_MAX_OUTPUTS];
};

/* `block` may be NULL. It may name the outputs of `op`, if that is not NULL. */
bool own_tolerances_read(const struct yaml_node *block, const tw_op_info *op,
                         struct own_tolerances *tolerances, struct problem *problem);
struct own_tolerance own_tolerance_of(const struct own_tolerances *tolerances, const char *output);

#endif
