/* The binary operators on one pair of elements. */
#ifndef REFERENCE_BINARY_H
#define REFERENCE_BINARY_H

#include "reference/writing.h"

/* Each puts the element `index` of y, from the elements `a` and `b` of the two inputs. The first is
 * for floats and quantized types. */
void ref_put_real_pair(ref_call *call, int64_t index, int64_t a, int64_t b);
void ref_put_integer_pair(ref_call *call, int64_t index, int64_t a, int64_t b);

static inline bool ref_is_real(ref_type type)
{
    return type->is_float || type->is_quantized;
}

static inline bool ref_is_subnormal(double value)
{
    return value != 0 && ref_flush(value) == 0;
}

/* How far a power may be off if it is found as exp(b * log(a)): the logarithm's 3 ULP and a
 * product move the exponent by 7 roundings. */
static inline double ref_error_through_log(double power)
{
    return power != 0 && isfinite(power) ? 7 * REF_UNIT * fabs(power * log(fabs(power))) : 0;
}

#endif
