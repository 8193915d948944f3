#include "validation/shrink/simpler.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL = 16, NOT_FINITE = FLT_DECIMAL_DIG + 1 };

struct weight {
    int digits, exponent; /* in decimal, of a float */
    uint64_t size;
    bool negative;
};

static struct weight weight_of(ref_type type, uint64_t bits)
{
    if (!type->is_float) {
        const int64_t value = ref_integer(type, bits);
        return (struct weight){.size = value < 0 ? -(uint64_t)value : (uint64_t)value,
                               .negative = value < 0};
    }
    const double value = ref_decode(type, bits);
    struct weight weight = {.size = bits & ref_mask(type) >> 1};
    weight.negative = weight.size != bits;
    if (!isfinite(value))
        weight.digits = NOT_FINITE + (isnan(value) && weight.size != ref_encode(type, NAN));
    for (char text[32]; weight.size && weight.digits < FLT_DECIMAL_DIG;) {
        snprintf(text, sizeof text, "%.*e", weight.digits++, value);
        weight.exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
        if (ref_encode(type, strtod(text, NULL)) == bits)
            break;
    }
    return weight;
}

bool is_simpler(ref_type type, uint64_t a, uint64_t b)
{
    const struct weight x = weight_of(type, a), y = weight_of(type, b);
    return x.digits != y.digits                 ? x.digits < y.digits
           : abs(x.exponent) != abs(y.exponent) ? abs(x.exponent) < abs(y.exponent)
           : x.exponent != y.exponent           ? x.exponent > y.exponent
           : x.size != y.size                   ? x.size < y.size
                                                : x.negative < y.negative;
}

struct lister {
    ref_type type;
    uint64_t than;
    struct numbers *numbers;
};

static void add(const struct lister *lister, uint64_t bits)
{
    struct numbers *numbers = lister->numbers;
    if (numbers->count < MOST_SIMPLER && is_simpler(lister->type, bits, lister->than))
        numbers->bits[numbers->count++] = bits;
}

static void add_size(const struct lister *lister, uint64_t size)
{
    ref_type type = lister->type;
    if (size <= (uint64_t)type->max)
        add(lister, size);
    if (size && size <= -(uint64_t)type->min)
        add(lister, -size & ref_mask(type));
}

/* Taking a power of two away keeps the low bits, and in turn finds any threshold. */
static void list_integers(const struct lister *lister, uint64_t size)
{
    for (uint64_t small = 0; small <= SMALL; small++)
        add_size(lister, small);
    add_size(lister, size);
    for (uint64_t power = 1; power && power <= size; power *= 2) {
        add_size(lister, size - power);
        for (uint64_t near = power - 1; power > SMALL && near <= power + 1; near++)
            add_size(lister, near);
    }
}

static void add_real(const struct lister *lister, double value)
{
    add(lister, ref_encode(lister->type, value));
    add(lister, ref_encode(lister->type, -value));
}

static void list_floats(const struct lister *lister, struct weight weight)
{
    const double value = fabs(ref_decode(lister->type, lister->than));
    const int far = isinf(value) ? FLT_MAX_10_EXP : weight.exponent;
    add_real(lister, value);
    add_real(lister, NAN);
    for (int digit = 0; digit < 10; digit++)
        add_real(lister, digit);
    for (int exponent = far; exponent; exponent -= far < 0 ? -1 : 1) {
        add_real(lister, pow(10, exponent));
        add_real(lister, 9 * pow(10, exponent));
    }
    for (int digits = 1; isfinite(value) && digits <= weight.digits; digits++) {
        const double unit = pow(10, weight.exponent + 1 - digits);
        for (int last = 0; last <= 10; last++)
            add_real(lister, (floor(value / unit / 10) * 10 + last) * unit);
    }
}

static int by_simplicity(const void *a, const void *b, void *user)
{
    const struct lister *lister = user;
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return x == y ? 0 : is_simpler(lister->type, x, y) ? -1 : 1;
}

void list_simpler(ref_type type, uint64_t bits, struct numbers *numbers)
{
    struct lister lister = {type, bits, numbers};
    numbers->count = 0;
    if (type->is_float)
        list_floats(&lister, weight_of(type, bits));
    else
        list_integers(&lister, weight_of(type, bits).size);
    qsort_r(numbers->bits, (size_t)numbers->count, sizeof *numbers->bits, by_simplicity, &lister);
}
