/* A case record as a few numbers, on which conditions can be tried. */
#ifndef VALIDATION_TRAITS_H
#define VALIDATION_TRAITS_H

#include "validation/case/case.h"
#include "validation/report/status.h"

enum { SETTING_SLOTS = 6 };

/* A trait is 0 where it is unknown, and then meets no condition. A full table forgets them from the
 * last up. */
enum trait {
    TRAIT_OP,      /* a word */
    TRAIT_SYMPTOM, /* a word, for a failure */
    TRAIT_WORK,    /* an enum work */
    TRAIT_VARIANT, /* a bit for the word of each that passed, or of the one that failed */
    TRAIT_EARLIER, /* likewise, of those that passed before one failed */
    TRAIT_TYPE,    /* a bit for each type among the data inputs */
    TRAIT_FLAGS,   /* for each enum flag, a bit if it holds and the next if not */
    TRAIT_LAYOUT,  /* a bit for each among the tensors */
    TRAIT_FILL,    /* a bit for each among the inputs, or WRITTEN_VALUES */
    TRAIT_WIDTH_TWOS,
    TRAIT_WIDTH_SCALE,
    TRAIT_OUTPUT_TYPE,
    TRAIT_ANY_TYPE,
    TRAIT_RANK, /* plus 1 */
    TRAIT_SIZE_TWOS,
    TRAIT_SIZE_SCALE,
    TRAIT_ROWS_SCALE,
    TRAIT_ROWS_TWOS,
    TRAIT_SETTING, /* the attributes, then the optional tensors; see setting_of */
    TRAIT_WIDTH = TRAIT_SETTING + SETTING_SLOTS, /* plus 1 */
    TRAIT_COUNT
};

enum work { WORK_KERNEL = 1, WORK_EMPTY = 2, WORK_REFUSAL = 4 };

enum flag {
    FLAG_IN_PLACE,
    FLAG_WINDOW,
    FLAG_BROADCAST,
    FLAG_PER_AXIS,
    FLAG_ZERO_POINT,
    FLAG_VALID_REGION,
    FLAG_NO_WORKAROUNDS,
    FLAG_NO_TAILS,
    FLAG_KNOBS,
    FLAG_COUNT
};

enum { WRITTEN_VALUES = 31, MOST_TWOS = 8 };

/* 1 more than the number of times that 2 divides it, up to MOST_TWOS. */
static inline uint32_t twos_of(uint64_t number)
{
    return 1 + (uint32_t)__builtin_ctzll(number | 1U << MOST_TWOS);
}

/* Grows with the number: each power of two has a value, and so has the stretch up to the next. */
static inline uint32_t scale_of(uint64_t number)
{
    return number ? 2 * (64 - (uint32_t)__builtin_clzll(number)) + !!(number & (number - 1)) : 1;
}

/* A setting is its name's word, over a code: an integer plus SETTING_ZERO, or else a word. */
enum { SETTING_ZERO = 3 << 20, SETTING_LEAST = 2 << 20, SETTING_MOST = (4 << 20) - 1 };

static inline uint32_t setting_of(uint32_t name, uint32_t code)
{
    return name * (SETTING_MOST + 1U) + code;
}

/* Words are numbered from 1 as they are met. When there are too many, later ones are 0. */
struct vocabulary {
    json_t *numbers, *words;
    uint32_t most;
};

enum lexicon { OPS, SYMPTOMS, VARIANTS, SETTING_NAMES, SETTING_VALUES, LEXICON_COUNT };
enum { MOST_OPS = 1023, MOST_SYMPTOMS = 255, MOST_VARIANTS = 31 };

void vocabularies_open(struct vocabulary words[LEXICON_COUNT]);
void vocabularies_close(struct vocabulary words[LEXICON_COUNT]);
const char *word_of(const struct vocabulary *vocabulary, uint32_t number);

/* `traits` starts zeroed. Gives the case's elements, or INT64_MAX if they are unknown. */
int64_t traits_read(struct vocabulary words[LEXICON_COUNT], const json_t *record,
                    uint32_t traits[TRAIT_COUNT]);

#endif
