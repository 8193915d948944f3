/* The two 16-bit floats, as IEEE 754 defines a binary format. */
#include "reference/element.h"

static int bias_of(ref_type type)
{
    return type->storage == TW_F16 ? 15 : 127;
}

double ref_decode_short_float(ref_type type, unsigned bits)
{
    const int fraction_bits = ref_fraction_bits(type), bias = bias_of(type);
    const unsigned one = 1U << fraction_bits, fraction = bits & (one - 1);
    const int field = (int)((bits & 0x7fff) >> fraction_bits);
    double magnitude = fraction ? NAN : INFINITY;
    if (field <= 2 * bias)
        magnitude = (field ? one + fraction : fraction) *
                    ref_power_of_two((field ? field : 1) - bias - fraction_bits);
    return copysign(magnitude, (int16_t)bits);
}

unsigned ref_encode_short_float(ref_type type, double value)
{
    const int fraction_bits = ref_fraction_bits(type), bias = bias_of(type);
    const unsigned infinity = (2U * bias + 1) << fraction_bits;
    const unsigned sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value))
        return infinity | 1U << (fraction_bits - 1);
    int exponent = ref_exponent(value);
    if (exponent > bias)
        return sign | infinity;
    if (exponent < 1 - bias)
        exponent = 1 - bias;
    /* The leading 1 lands in the exponent field, and so does a carry out of the fraction. */
    const unsigned significand =
        (unsigned)rint(fabs(value) * ref_power_of_two(fraction_bits - exponent));
    return sign | (((unsigned)(exponent + bias - 1) << fraction_bits) + significand);
}
