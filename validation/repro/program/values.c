/* Single elements: from their text, and against what is expected. */
#include "validation/repro/program/program.h"

size_t bytes_of(enum type type)
{
    return type <= S8 ? 1 : type == S64 ? 8 : type == U32 || type == S32 || type == F32 ? 4 : 2;
}

static uint64_t mask_of(enum type type)
{
    return UINT64_MAX >> (64 - 8 * bytes_of(type));
}

/* The host is little-endian, like the devices that the kernels are for. */
uint64_t load_element(enum type type, const unsigned char *bytes, int64_t place)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes + (size_t)place * bytes_of(type), bytes_of(type));
    return bits;
}

void store_element(enum type type, unsigned char *bytes, int64_t place, uint64_t bits)
{
    memcpy(bytes + (size_t)place * bytes_of(type), &bits, bytes_of(type));
}

static int64_t integer_of(enum type type, uint64_t bits)
{
    const bool negative = (type == S8 || type == S16 || type == S32) && bits > mask_of(type) / 2;
    return (int64_t)(negative ? bits | ~mask_of(type) : bits);
}

static bool is_nan(enum type type, uint64_t bits)
{
    return type >= F16 && (bits & mask_of(type) / 2) > parse_value(type, "inf");
}

/* A number's place in the order of its type. Floats are compared as integers, so that the verdict
 * stands even if a driver, or -ffast-math, makes the host flush subnormals. */
static int64_t rank_of(enum type type, uint64_t bits)
{
    const int64_t magnitude = (int64_t)(bits & mask_of(type) / 2);
    return type < F16 ? integer_of(type, bits) : bits > mask_of(type) / 2 ? -magnitude : magnitude;
}

/* The text of an f16 or a bf16 is that of the f32 with the same value, so nothing is rounded. */
uint64_t parse_value(enum type type, const char *text)
{
    if (!strncmp(text, "0x", 2))
        return strtoull(text, NULL, 16);
    if (type < F16)
        return (uint64_t)strtoll(text, NULL, 10) & mask_of(type);
    const float value = strtof(text, NULL);
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    if (type != F16)
        return type == F32 ? word : word >> 16;
    const uint32_t sign = word >> 16 & 0x8000, exponent = word >> 23 & 0xff;
    if (exponent < 113)
        return sign | (uint32_t)ldexpf(fabsf(value), 24);
    return sign | (exponent == 0xff ? 31 : exponent - 112) << 10 | (word >> 13 & 0x3ff);
}

void show_value(enum type type, uint64_t bits)
{
    const uint32_t word = (uint32_t)(type == BF16 ? bits << 16 : bits);
    const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 0x3ff);
    float value;
    memcpy(&value, &word, sizeof value);
    if (type == F16 && exponent == 31)
        value = strtof(fraction ? "nan" : "inf", NULL);
    else if (type == F16)
        value = exponent ? ldexpf((float)(fraction + 0x400), exponent - 25)
                         : ldexpf((float)fraction, -24);
    if (type < F16)
        printf("%" PRId64, integer_of(type, bits));
    else
        printf("%.9g", type == F16 && bits & 0x8000 ? -value : value);
    printf(" (0x%0*" PRIx64 ")", 2 * (int)bytes_of(type), bits);
}

/* For a float, a NaN that no arithmetic makes; else a number far from the right one. */
uint64_t poison_of(enum type type, const char *expected)
{
    const uint64_t right = parse_value(type, expected);
    if (type < F16)
        return (right ^ UINT64_C(0xa5a5a5a5a5a5a5a5)) & mask_of(type);
    if (is_nan(type, right))
        return parse_value(type, type == F32 ? "-12345" : type == F16 ? "-12344" : "-12352");
    return parse_value(type, "nan") | 0x25;
}

static bool is_in_range(enum type type, const char *from, const char *to, uint64_t got)
{
    const int64_t least = rank_of(type, parse_value(type, from));
    const int64_t most = rank_of(type, parse_value(type, to)), rank = rank_of(type, got);
    return least <= most ? least <= rank && rank <= most : least <= rank || rank <= most;
}

bool is_allowed(enum type type, const char *expected, bool flushes, uint64_t got)
{
    const char *second = expected + strcspn(expected, "/ ");
    for (const char *at = flushes && *second == '/' ? second + 1 : expected;; at++) {
        const char *colon = at + strcspn(at, ":|/ ");
        if (!strncmp(at, "any", 3)   ? type < F16 || got != poison_of(type, expected)
            : !strncmp(at, "nan", 3) ? is_nan(type, got)
            : *colon == ':'          ? is_in_range(type, at, colon + 1, got)
                                     : got == parse_value(type, at))
            return true;
        at += strcspn(at, "|/ ");
        if (*at != '|')
            return false;
    }
}
