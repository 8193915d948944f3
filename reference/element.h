/* Single elements of dense arrays. `bits` is an element as it is stored, zero-extended. */
#ifndef REFERENCE_ELEMENT_H
#define REFERENCE_ELEMENT_H

#include <twinop/tensor.h>

typedef const tw_dtype_info *ref_type;

uint64_t ref_load(ref_type type, const void *array, int64_t index);
void ref_store(ref_type type, void *array, int64_t index, uint64_t bits);

/* The stored integer, with its sign. */
int64_t ref_integer(ref_type type, uint64_t bits);

/* The stored number, whatever the quantization. Exact but for an s64 past 2^53. */
double ref_decode(ref_type type, uint64_t bits);

/* Rounds to the nearest, ties to even. An integer saturates, and takes NaN as 0. */
uint64_t ref_encode(ref_type type, double value);

/* All the bits of an element. */
static inline uint64_t ref_mask(ref_type type)
{
    return UINT64_MAX >> (64 - 8 * type->bytes);
}

/* The bits that follow a float's exponent. */
static inline int ref_fraction_bits(ref_type type)
{
    return type->storage == TW_F32 ? 23 : type->storage == TW_F16 ? 10 : 7;
}

/* A float's place in the order of its type, where neighbours are 1 apart and both zeros are 0. */
int64_t ref_ordinal(ref_type type, uint64_t bits);
uint64_t ref_from_ordinal(ref_type type, int64_t ordinal);

#endif
