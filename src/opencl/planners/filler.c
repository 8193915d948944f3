#include "src/opencl/planners/filler.h"

#include <math.h>

/* Rounded once, to nearest even. A carry out of the fraction goes into the exponent, and from the
 * greatest one to infinity. */
static uint64_t float_bits(double value, int exponent_bits, int fraction_bits)
{
    const int bias = (1 << (exponent_bits - 1)) - 1;
    const uint64_t infinity = (uint64_t)(2 * bias + 1) << fraction_bits;
    const uint64_t sign = (uint64_t)(signbit(value) != 0) << (exponent_bits + fraction_bits);
    if (isnan(value))
        return infinity | UINT64_C(1) << (fraction_bits - 1);
    const int exponent = ilogb(fmax(fabs(value), ldexp(1, 1 - bias)));
    if (exponent > bias)
        return sign | infinity;
    const uint64_t steps = (uint64_t)rint(ldexp(fabs(value), fraction_bits - exponent));
    return sign | (((uint64_t)(exponent + bias - 1) << fraction_bits) + steps);
}

uint64_t twi_filler(const tw_desc *desc, double value)
{
    const tw_dtype_info *type = tw_dtype_describe(desc->dtype);
    if (type->is_float)
        return desc->dtype == TW_F16 ? float_bits(value, 5, 10)
                                     : float_bits(value, 8, desc->dtype == TW_F32 ? 23 : 7);
    if (desc->dtype == TW_BOOL)
        return value != 0;
    if (isnan(value))
        value = 0;
    if (type->is_quantized && !desc->quant.per_axis)
        value = (double)rintf((float)value / desc->quant.scale) + desc->quant.zero;
    return (uint64_t)(value >= (double)type->max   ? type->max
                      : value <= (double)type->min ? type->min
                                                   : (int64_t)value);
}
