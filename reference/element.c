#include "reference/element.h"

#include <math.h>
#include <string.h>

uint64_t ref_load(ref_type type, const void *array, int64_t index)
{
    switch (type->bytes) {
    case 1:
        return ((const uint8_t *)array)[index];
    case 2:
        return ((const uint16_t *)array)[index];
    case 4:
        return ((const uint32_t *)array)[index];
    default:
        return ((const uint64_t *)array)[index];
    }
}

void ref_store(ref_type type, void *array, int64_t index, uint64_t bits)
{
    switch (type->bytes) {
    case 1:
        ((uint8_t *)array)[index] = (uint8_t)bits;
        break;
    case 2:
        ((uint16_t *)array)[index] = (uint16_t)bits;
        break;
    case 4:
        ((uint32_t *)array)[index] = (uint32_t)bits;
        break;
    default:
        ((uint64_t *)array)[index] = bits;
    }
}

static uint64_t sign_bit(ref_type type)
{
    return UINT64_C(1) << (8 * type->bytes - 1);
}

int64_t ref_integer(ref_type type, uint64_t bits)
{
    return (int64_t)(type->min < 0 && bits & sign_bit(type) ? bits | ~ref_mask(type) : bits);
}

/* The two 16-bit floats, as IEEE 754 defines a binary format. */
struct format {
    int fraction_bits, bias;
};

static struct format format_of(ref_type type)
{
    return (struct format){ref_fraction_bits(type), type->storage == TW_F16 ? 15 : 127};
}

static double decode_short_float(struct format format, unsigned bits)
{
    const unsigned one = 1U << format.fraction_bits, fraction = bits % one;
    const int field = (int)((bits & 0x7fff) / one);
    double magnitude = fraction ? NAN : INFINITY;
    if (field <= 2 * format.bias)
        magnitude = ldexp(field ? one + fraction : fraction,
                          (field ? field : 1) - format.bias - format.fraction_bits);
    return bits & 0x8000 ? -magnitude : magnitude;
}

static unsigned encode_short_float(struct format format, double value)
{
    const unsigned infinity = (2U * format.bias + 1) << format.fraction_bits;
    const unsigned sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value))
        return infinity | 1U << (format.fraction_bits - 1);
    int exponent = value == 0 ? -format.bias : ilogb(value);
    if (exponent > format.bias)
        return sign | infinity;
    if (exponent < 1 - format.bias)
        exponent = 1 - format.bias;
    /* The leading 1 lands in the exponent field, and so does a carry out of the fraction. */
    const unsigned significand =
        (unsigned)rint(ldexp(fabs(value), format.fraction_bits - exponent));
    return sign | (((unsigned)(exponent + format.bias - 1) << format.fraction_bits) + significand);
}

double ref_decode(ref_type type, uint64_t bits)
{
    if (!type->is_float)
        return (double)ref_integer(type, bits);
    if (type->bytes == 2)
        return decode_short_float(format_of(type), (unsigned)bits);
    const uint32_t word = (uint32_t)bits;
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

uint64_t ref_encode(ref_type type, double value)
{
    if (!type->is_float) {
        const int64_t integer = isnan(value)                 ? 0
                                : value <= (double)type->min ? type->min
                                : value >= (double)type->max ? type->max
                                                             : (int64_t)rint(value);
        return (uint64_t)integer & ref_mask(type);
    }
    if (type->bytes == 2)
        return encode_short_float(format_of(type), value);
    const float rounded = (float)value;
    uint32_t word;
    memcpy(&word, &rounded, sizeof word);
    /* Processors differ in the NaN that they make. */
    return isnan(value) ? 0x7fc00000 : word;
}

int64_t ref_ordinal(ref_type type, uint64_t bits)
{
    return bits & sign_bit(type) ? -(int64_t)(bits ^ sign_bit(type)) : (int64_t)bits;
}

uint64_t ref_from_ordinal(ref_type type, int64_t ordinal)
{
    return ordinal < 0 ? sign_bit(type) | (uint64_t)-ordinal : (uint64_t)ordinal;
}
