/* What the tests of the unary operators and the activations share. `op` is the start of a case
 * line: an operator and its attributes. */
#ifndef TESTS_FAMILIES_UNARY_TRIALS_H
#define TESTS_FAMILIES_UNARY_TRIALS_H

#include <mpfr.h>

#include "tests/judging/fake.h"

/* Enough that 1 + t keeps all of an f32 t, however small, even when it is multiplied by the
 * largest. */
enum { WIDE_BITS = 320 };

typedef int wide_function(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding);

/* The reference's f32 results must be the correctly rounded ones. */
void assert_agrees_with(const char *op, wide_function *definition);

enum verdict { FAILS_BOTH, STANDARD_ONLY, PASSES_BOTH };

/* What the judges make of a device that computes this, in f32. */
void assert_verdict(enum verdict verdict, const char *op, float (*function)(float x));

/* Defines a function for that. */
#define IN_F32(name, expression) \
    static float name(float x)   \
    {                            \
        return expression;       \
    }

#endif
