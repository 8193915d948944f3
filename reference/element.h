/* Single elements of dense arrays. `bits` is an element as it is stored, zero-extended.
 * These are inline because the runner spends most of a large case in them. */
#ifndef REFERENCE_ELEMENT_H
#define REFERENCE_ELEMENT_H

#include <math.h>
#include <string.h>
#include <twinop/tensor.h>

typedef const tw_dtype_info *ref_type;

static inline uint64_t ref_load(ref_type type, const void *array, int64_t index)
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

static inline void ref_store(ref_type type, void *array, int64_t index, uint64_t bits)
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

/* All the bits of an element. */
static inline uint64_t ref_mask(ref_type type)
{
    return UINT64_MAX >> (64 - 8 * type->bytes);
}

static inline uint64_t ref_sign_bit(ref_type type)
{
    return UINT64_C(1) << (8 * type->bytes - 1);
}

/* The bits that follow a float's exponent. */
static inline int ref_fraction_bits(ref_type type)
{
    return type->storage == TW_F32 ? 23 : type->storage == TW_F16 ? 10 : 7;
}

/* 2^exponent, from -1022 to 1023. */
static inline double ref_power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* As ilogb, but -1023 for all that is under DBL_MIN, and 1024 for what is not finite. */
static inline int ref_exponent(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (int)(bits >> 52 & 0x7ff) - 1023;
}

/* The stored integer, with its sign. */
static inline int64_t ref_integer(ref_type type, uint64_t bits)
{
    const uint64_t sign = type->min < 0 ? ref_sign_bit(type) : 0;
    return (int64_t)((bits ^ sign) - sign);
}

double ref_decode_short_float(ref_type type, unsigned bits);
unsigned ref_encode_short_float(ref_type type, double value);

/* The stored number, whatever the quantization. Exact but for an s64 past 2^53. */
static inline double ref_decode(ref_type type, uint64_t bits)
{
    if (!type->is_float)
        return (double)ref_integer(type, bits);
    if (type->bytes == 2)
        return ref_decode_short_float(type, (unsigned)bits);
    const uint32_t word = (uint32_t)bits;
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

/* Rounds to the nearest, ties to even. An integer saturates, and takes NaN as 0. */
static inline uint64_t ref_encode(ref_type type, double value)
{
    if (!type->is_float) {
        const int64_t integer = isnan(value)                 ? 0
                                : value <= (double)type->min ? type->min
                                : value >= (double)type->max ? type->max
                                                             : (int64_t)rint(value);
        return (uint64_t)integer & ref_mask(type);
    }
    if (type->bytes == 2)
        return ref_encode_short_float(type, value);
    const float rounded = (float)value;
    uint32_t word;
    memcpy(&word, &rounded, sizeof word);
    /* Processors differ in the NaN that they make. */
    return isnan(value) ? 0x7fc00000 : word;
}

/* A float's place in the order of its type, where neighbours are 1 apart and both zeros are 0. */
static inline int64_t ref_ordinal(ref_type type, uint64_t bits)
{
    return bits & ref_sign_bit(type) ? -(int64_t)(bits ^ ref_sign_bit(type)) : (int64_t)bits;
}

static inline uint64_t ref_from_ordinal(ref_type type, int64_t ordinal)
{
    return ordinal < 0 ? ref_sign_bit(type) | (uint64_t)-ordinal : (uint64_t)ordinal;
}

#endif
