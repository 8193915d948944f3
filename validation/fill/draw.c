#include "validation/fill/draw.h"

static int64_t infinity_ordinal(ref_type type)
{
    return (int64_t)ref_encode(type, INFINITY);
}

uint64_t step_from(ref_type type, uint64_t bits, int64_t steps)
{
    if (type->is_float) {
        const int64_t ordinal = ref_ordinal(type, bits) + steps, most = infinity_ordinal(type);
        return ordinal < -most || ordinal > most ? bits : ref_from_ordinal(type, ordinal);
    }
    int64_t value = 0;
    if (__builtin_add_overflow(ref_integer(type, bits), steps, &value) || value < type->min ||
        value > type->max)
        return bits;
    return (uint64_t)value & ref_mask(type);
}

static uint64_t any_bits(struct spot *spot)
{
    return roll(&spot->own) & (spot->type->storage == TW_BOOL ? 1 : ref_mask(spot->type));
}

static uint64_t uniform(struct spot *spot)
{
    return spot->type->is_float ? ref_encode(spot->type, roll_fraction(&spot->own) * 8 - 4)
                                : any_bits(spot);
}

static uint64_t with_sign(struct spot *spot, int64_t magnitude)
{
    ref_type type = spot->type;
    const bool negative = roll(&spot->own) & 1;
    if (type->is_float)
        return (uint64_t)negative << (8 * type->bytes - 1) | (uint64_t)magnitude;
    return step_from(type, 0, negative && type->min < 0 ? -magnitude : magnitude);
}

/* In every other row the exponents stay together, so that whole rows are tiny or huge. */
static uint64_t wide(struct spot *spot)
{
    ref_type type = spot->type;
    if (!type->is_float) {
        const int64_t magnitude = (int64_t)(roll(&spot->own) & (uint64_t)type->max);
        return with_sign(spot, magnitude >> roll_below(&spot->own, 8 * (int64_t)type->bytes - 1));
    }
    const int64_t all = infinity_ordinal(type), binade = INT64_C(1) << ref_fraction_bits(type);
    if (spot->row % 2 == 0)
        return with_sign(spot, roll_below(&spot->own, all));
    const int64_t lowest = roll_below(&(struct dice){spot->row_key, 0}, all / binade - 2) * binade;
    return with_sign(spot, lowest + roll_below(&spot->own, 3 * binade));
}

static uint64_t integer_edge(struct spot *spot)
{
    ref_type type = spot->type;
    const int64_t power = INT64_C(1) << roll_below(&spot->own, 8 * (int64_t)type->bytes - 1);
    const uint64_t anchors[] = {(uint64_t)type->min & ref_mask(type), (uint64_t)type->max,
                                ref_encode(type, spot->zero), with_sign(spot, power),
                                (uint64_t)(type->max / 2)};
    static const int steps[] = {0, 0, 1, -1};
    const uint64_t anchor = anchors[roll_below(&spot->own, COUNT(anchors))];
    return step_from(type, anchor, steps[roll_below(&spot->own, COUNT(steps))]);
}

/* One infinity or NaN can decide a whole row, so every other row has none. */
static uint64_t float_edge(struct spot *spot)
{
    enum { NOT_FINITE = 4 };
    ref_type type = spot->type;
    const int64_t infinity = infinity_ordinal(type), normal = INT64_C(1) << ref_fraction_bits(type);
    const int64_t one = (int64_t)ref_encode(type, 1);
    const int64_t tie = (int64_t)ref_encode(type, (double)roll_below(&spot->own, 64) + 0.5);
    const int64_t payload = 1 + roll_below(&spot->own, normal - 1);
    const int64_t magnitudes[] = {0,
                                  0,
                                  1,
                                  payload,
                                  normal - 1,
                                  normal,
                                  one,
                                  one + 1,
                                  one - 1,
                                  tie,
                                  infinity - 1,
                                  infinity - payload,
                                  infinity,
                                  infinity,
                                  infinity + normal / 2,
                                  infinity + payload};
    const int count = COUNT(magnitudes) - (spot->row % 2 ? NOT_FINITE : 0);
    return with_sign(spot, magnitudes[roll_below(&spot->own, count)]);
}

static uint64_t edges(struct spot *spot)
{
    switch (roll_below(&spot->own, 8)) {
    case 0:
        return uniform(spot);
    case 1:
        return wide(spot);
    default:
        return spot->type->is_float ? float_edge(spot) : integer_edge(spot);
    }
}

/* In steps of the type. It is under the root of the type's precision, so that a mean of squares
 * loses all of it. A long f32 row gets more, or a plain sum could lose the mean itself and the
 * standard judge could tell nothing. */
static int64_t spread_of(const struct spot *spot)
{
    enum { LONG_ROW = 128, LONGEST_ROW = 4096, STEPS_PER_TERM = 8 };
    if (!spot->type->is_float)
        return 8;
    if (spot->type->storage == TW_F32 && spot->length > LONG_ROW)
        return STEPS_PER_TERM * (spot->length < LONGEST_ROW ? spot->length : LONGEST_ROW);
    return 1 << (ref_fraction_bits(spot->type) / 2 - 1);
}

static uint64_t offset(struct spot *spot)
{
    ref_type type = spot->type;
    struct dice row = {spot->row_key, 0};
    const double sign = type->is_float || type->min < 0 ? roll_sign(&row) : 1;
    const double size = (type->is_float ? 8192 : (double)type->max / 2) * (1 + roll_fraction(&row));
    const int64_t spread = spread_of(spot);
    return step_from(type, ref_encode(type, sign * size),
                     roll_below(&spot->own, 2 * spread + 1) - spread);
}

static uint64_t constant(struct spot *spot)
{
    spot->own = (struct dice){spot->tensor_key, 0};
    spot->row = 0;
    return roll_below(&spot->own, 4) ? uniform(spot) : wide(spot);
}

/* An integer's zero point would be a term that no sum misses. */
static uint64_t not_zero(const struct spot *spot, uint64_t bits)
{
    return !spot->type->is_float && ref_integer(spot->type, bits) == spot->zero ? bits ^ 1 : bits;
}

static int64_t exact_term(const struct spot *spot, int64_t number, int64_t most)
{
    return 1 + roll_below(&(struct dice){spot->row_key, (uint64_t)number}, most);
}

/* Whole numbers, small enough for any partial sum to be exact in f32. The second half of a row
 * cancels the first in another order, but for one term that is the sum. */
static uint64_t exact(struct spot *spot)
{
    ref_type type = spot->type;
    int64_t most = type->is_float ? INT64_C(1) << ref_fraction_bits(type) : type->max / 2;
    if (most > (1 << 23) / spot->length)
        most = (1 << 23) / spot->length;
    most += !most;
    const int64_t half = spot->length / 2, column = spot->column;
    int64_t term = exact_term(spot, column < half ? column : half, most);
    if (column >= half && column < 2 * half)
        term = -exact_term(spot, (column + 1) % half, most);
    if (column == 0 && spot->length % 2 == 0)
        term += exact_term(spot, half, most);
    if (term < 0 && !type->is_float && type->min == 0)
        term = -term;
    return not_zero(spot, ref_encode(type, (double)term));
}

/* A column on one side of a multiple of a power of two, most often a large one: where kernels cut
 * a row into parts. */
static int64_t beside_cut(struct dice *row, int64_t length)
{
    int64_t step = INT64_C(1) << (63 - __builtin_clzll((uint64_t)length - 1));
    while (step > 1 && roll(row) & 1)
        step /= 2;
    const int64_t cut = step * (1 + roll_below(row, (length - 1) / step));
    return cut - roll_below(row, 2);
}

static uint64_t sparse(struct spot *spot)
{
    enum { INNER_PAIRS = 2 };
    struct dice row = {spot->row_key, 0};
    bool chosen = spot->column == 0 || spot->column == spot->length - 1;
    for (int i = 0; i < INNER_PAIRS && !chosen; i++)
        chosen = roll_below(&row, spot->length) == spot->column ||
                 beside_cut(&row, spot->length) == spot->column;
    if (!chosen)
        return ref_encode(spot->type, spot->zero + spot->neutral);
    if (!spot->type->is_float)
        return not_zero(spot, any_bits(spot) | 1);
    const double sign = roll_sign(&spot->own);
    return ref_encode(spot->type, sign * (1 + roll_fraction(&spot->own))) | 1;
}

/* The rounding errors of equal terms add up, where those of random ones cancel. */
static uint64_t step(struct spot *spot)
{
    const int64_t edge =
        spot->length / 4 + roll_below(&(struct dice){spot->row_key, 0}, spot->length) / 2;
    spot->own = (struct dice){spot->row_key, spot->column <= edge ? 1 : 2};
    return uniform(spot);
}

uint64_t draw(enum fill fill, struct spot *spot)
{
    static uint64_t (*const fills[])(struct spot *) = {
        [FILL_UNIFORM] = uniform, [FILL_WIDE] = wide,         [FILL_EDGES] = edges,
        [FILL_OFFSET] = offset,   [FILL_CONSTANT] = constant, [FILL_EXACT] = exact,
        [FILL_SPARSE] = sparse,   [FILL_STEP] = step};
    return fills[fill](spot);
}
