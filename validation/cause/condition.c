#include "validation/cause/condition.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "validation/support/memory.h"

enum { MOST_WIDTHS = 96, MOST_SETTINGS = 64, LARGEST_POWER = 40 };

static PRINTF_LIKE(3, 4) void add(struct conditions *list, struct condition condition,
                                  const char *format, ...)
{
    struct text phrase;
    va_list args;
    va_start(args, format);
    vfprintf(text_open(&phrase), format, args);
    va_end(args);
    condition.phrase = text_close(&phrase);
    list->at = resized(list->at, list->count + 1, sizeof *list->at);
    int at = list->count++;
    for (; at && list->at[at - 1].oddness > condition.oddness; at--)
        list->at[at] = list->at[at - 1];
    list->at[at] = condition;
}

static struct condition bits(enum trait trait, enum test test, uint32_t mask, double oddness)
{
    return (struct condition){trait, test, mask, .oddness = oddness};
}

static struct condition range(enum trait trait, uint32_t low, uint32_t high, double oddness)
{
    return (struct condition){trait, BETWEEN, low, high, .oddness = oddness};
}

static void add_flags(struct conditions *list)
{
    static const char *const phrases[FLAG_COUNT][2] = {
        {"in place", "when not in place"},
        {"with a window", "with no window"},
        {"when an input is broadcast", "when no input is broadcast"},
        {"with per-axis quantization", "without per-axis quantization"},
        {"with a zero point other than 0", "when every zero point is 0"},
        {"with a valid region", "with no valid region"},
        {"with workarounds=off", "with workarounds=on"},
        {"with tails=off", "with tails=on"},
        {"with knobs", "with no knobs"}};
    for (int bit = 0; bit < 2 * FLAG_COUNT; bit++)
        add(list, bits(TRAIT_FLAGS, SOME_OF, 1U << bit, bit % 2), "only %s",
            phrases[bit / 2][bit % 2]);
    add(list, bits(TRAIT_WORK, SOME_OF, WORK_EMPTY, 0), "only when there are no elements");
    add(list, bits(TRAIT_WORK, SOME_OF, WORK_REFUSAL, 0), "only cases that are to be refused");
}

/* `lead` goes between "only" and the types. */
static void add_types(struct conditions *list, enum trait trait, const char *lead, double oddness)
{
    uint32_t floats = 0, quantized = 0, sized[sizeof(int64_t) + 1] = {0};
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++) {
        ref_type type = tw_dtype_describe(dtype);
        const uint32_t bit = (uint32_t)TW_DTYPE_BIT(dtype);
        floats |= type->is_float ? bit : 0;
        quantized |= type->is_quantized ? bit : 0;
        sized[type->bytes] |= bit;
        add(list, bits(trait, ONLY_OF, bit, oddness), "only %s%s", lead, type->name);
        add(list, bits(trait, ONLY_OF, ~bit, oddness + 2), "only %stypes other than %s", lead,
            type->name);
    }
    oddness += 0.5;
    add(list, bits(trait, ONLY_OF, floats & sized[2], oddness), "only %s16-bit floats", lead);
    add(list, bits(trait, ONLY_OF, floats, oddness), "only %sfloats", lead);
    add(list, bits(trait, ONLY_OF, quantized, oddness), "only %squantized types", lead);
    add(list, bits(trait, ONLY_OF, ~floats, oddness + 0.5), "only %stypes stored as integers",
        lead);
    add(list, bits(trait, ONLY_OF, ~floats & ~quantized, oddness + 0.5),
        "only %sintegers that are not quantized", lead);
    for (int bytes = 1; bytes < COUNT(sized); bytes *= 2)
        add(list, bits(trait, ONLY_OF, sized[bytes], oddness), "only %s%d-bit types", lead,
            8 * bytes);
}

/* The first name is the default, which says something only if no tensor has another. */
static void add_choices(struct conditions *list, enum trait trait, const char *key,
                        const char *const names[])
{
    add(list, bits(trait, ONLY_OF, 1, 0.5), "only with %s=%s", key, *names);
    add(list, bits(trait, SOME_OF, ~1U, 0.5), "only with a %s other than %s", key, *names);
    for (int i = 1; names[i]; i++) {
        add(list, bits(trait, SOME_OF, 1U << i, 0), "only with %s=%s", key, names[i]);
        add(list, bits(trait, ONLY_OF, ~(1U << i), 2), "only without %s=%s", key, names[i]);
    }
}

static void add_variants(struct conditions *list, const struct vocabulary *variants)
{
    for (uint32_t i = 1; i <= json_array_size(variants->words); i++) {
        add(list, bits(TRAIT_VARIANT, SOME_OF, 1U << i, 0), "only variant %s",
            word_of(variants, i));
        add(list, bits(TRAIT_VARIANT, SOME_OF, ~(1U << i), 0.5), "only variants other than %s",
            word_of(variants, i));
    }
}

static void add_number(struct conditions *list, enum trait twos, enum trait scale, const char *name,
                       double oddness)
{
    for (unsigned power = 2; power <= 1U << MOST_TWOS; power *= 2) {
        add(list, range(twos, 1, twos_of(power) - 1, oddness),
            "only when %s is not a multiple of %u", name, power);
        add(list, range(twos, twos_of(power), UINT32_MAX, oddness + 0.5),
            "only when %s is a multiple of %u", name, power);
    }
    add(list, range(scale, scale_of(1), scale_of(1), oddness + 0.5), "only when %s is 1", name);
    for (uint64_t power = 1; power <= UINT64_C(1) << LARGEST_POWER; power *= 2) {
        const uint32_t at = scale_of(power);
        add(list, range(scale, at + 1, UINT32_MAX, oddness + 1), "only when %s is over %" PRIu64,
            name, power);
        add(list, range(scale, at, UINT32_MAX, oddness + 1), "only when %s is at least %" PRIu64,
            name, power);
        add(list, range(scale, 1, at - 1, oddness + 1.5), "only when %s is under %" PRIu64, name,
            power);
        add(list, range(scale, 1, at, oddness + 1.5), "only when %s is at most %" PRIu64, name,
            power);
    }
}

/* `zero` is the trait's value for the number 0, and `whole` has all the values of this number. */
static void add_comparisons(struct conditions *list, struct condition whole, uint32_t value,
                            uint32_t zero, const char *name)
{
    const int64_t number = (int64_t)value - zero;
    add(list, range(whole.trait, value, value, whole.oddness), "only when %s is %" PRId64, name,
        number);
    add(list, range(whole.trait, value, whole.high, whole.oddness + 0.5),
        "only when %s is at least %" PRId64, name, number);
    add(list, range(whole.trait, whole.low, value, whole.oddness + 0.5),
        "only when %s is at most %" PRId64, name, number);
}

static int compare_values(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Some of those that failures have, evenly spread from the least to the greatest. Ends with 0. */
static uint32_t *failing_values(const struct census *census, enum trait trait, int most)
{
    uint32_t *values = zeroed(census->count + 1, sizeof *values);
    int count = 0, distinct = 0;
    for (const struct kind *kind = census->kinds; kind < census->kinds + census->count; kind++)
        if (kind->failed && kind->traits[trait])
            values[count++] = kind->traits[trait];
    qsort(values, count, sizeof *values, compare_values);
    for (int i = 0; i < count; i++)
        if (!distinct || values[i] != values[distinct - 1])
            values[distinct++] = values[i];
    for (int i = 1; distinct > most && i < most; i++)
        values[i] = values[i * (distinct - 1) / (most - 1)];
    values[distinct > most ? most : distinct] = 0;
    return values;
}

static void add_setting(struct conditions *list, const struct census *census, enum trait trait,
                        uint32_t value)
{
    const uint32_t word = value / setting_of(1, 0), code = value - setting_of(word, 0);
    const char *name = word_of(&census->words[SETTING_NAMES], word),
               *text = word_of(&census->words[SETTING_VALUES], code);
    if (code < SETTING_LEAST)
        add(list, range(trait, value, value, 0.5), "only with %s=%s", name, text);
    else if (code > SETTING_LEAST && code < SETTING_MOST)
        add_comparisons(list, range(trait, setting_of(word, 0), setting_of(word, SETTING_MOST), 2),
                        value, setting_of(word, SETTING_ZERO), name);
}

struct conditions conditions_for(const struct census *census)
{
    struct conditions list = {0};
    add_types(&list, TRAIT_TYPE, "", 0);
    add_flags(&list);
    add_variants(&list, &census->words[VARIANTS]);
    add_choices(&list, TRAIT_LAYOUT, "layout", layout_names);
    add_choices(&list, TRAIT_FILL, "fill", fill_names);
    add(&list, bits(TRAIT_FILL, SOME_OF, 1U << WRITTEN_VALUES, 0), "only with written values");
    add_types(&list, TRAIT_OUTPUT_TYPE, "outputs of ", 0.5);
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++)
        add(&list, bits(TRAIT_ANY_TYPE, SOME_OF, (uint32_t)TW_DTYPE_BIT(dtype), 1),
            "only when an input or output is %s", tw_dtype_describe(dtype)->name);
    add_number(&list, TRAIT_WIDTH_TWOS, TRAIT_WIDTH_SCALE, "the width", 0);
    add_number(&list, TRAIT_SIZE_TWOS, TRAIT_SIZE_SCALE, "the number of elements", 0.5);
    add_number(&list, TRAIT_ROWS_TWOS, TRAIT_ROWS_SCALE, "the number of rows", 1);
    for (uint32_t rank = 0; rank <= TW_MAX_RANK; rank++)
        add_comparisons(&list, range(TRAIT_RANK, 1, UINT32_MAX, 1), rank + 1, 1, "the rank");
    for (enum trait trait = TRAIT_SETTING; trait <= TRAIT_WIDTH; trait++) {
        uint32_t *values =
            failing_values(census, trait, trait == TRAIT_WIDTH ? MOST_WIDTHS : MOST_SETTINGS);
        for (const uint32_t *value = values; *value; value++)
            if (trait == TRAIT_WIDTH)
                add_comparisons(&list, range(trait, 1, UINT32_MAX, 3), *value, 1, "the width");
            else
                add_setting(&list, census, trait, *value);
        free(values);
    }
    return list;
}

void conditions_free(struct conditions *conditions)
{
    for (int i = 0; i < conditions->count; i++)
        free(conditions->at[i].phrase);
    free(conditions->at);
}
