/* What the twins of the unary operators and the activations are made of. */
#ifndef REFERENCE_UNARY_H
#define REFERENCE_UNARY_H

#include "reference/writing.h"

/* An element, and its true result. */
struct ref_point {
    double x, y;
};

struct ref_function {
    /* One of these two is the definition. */
    double (*plain)(double x);
    double (*with_attributes)(double x, const tw_op *op);
    /* For plain integers, if it takes them: the bits of the result. */
    uint64_t (*whole)(int64_t x, const tw_op *op, ref_type type);
    /* The error beyond the ULPs of its row in the tolerances, in units of REF_UNIT; or REF_EXACT or
     * REF_UNJUDGED. NULL for none. */
    double (*gathered)(const ref_call *call, struct ref_point at);
    bool any_zero;
    /* It compares x with a limit, and may then give x itself. */
    bool selects;
};

void ref_derive_like_input(ref_call *call);
void ref_apply(ref_call *call, const struct ref_function *function);

/* The `gathered` of a function that must be met exactly. */
double ref_no_error(const ref_call *call, struct ref_point at);

/* Defines an operator's twin from the members of a ref_function. */
#define REF_FUNCTION(name, ...)                                    \
    static void compute_##name(ref_call *call)                     \
    {                                                              \
        static const struct ref_function function = {__VA_ARGS__}; \
        ref_apply(call, &function);                                \
    }                                                              \
    const ref_twin ref_##name = {ref_derive_like_input, compute_##name}

#endif
