/* The cases of a run, counted by their traits, in a table of fixed size. */
#ifndef VALIDATION_CENSUS_H
#define VALIDATION_CENSUS_H

#include "validation/cause/traits.h"
#include "validation/report/spool.h"

/* Cases with the same traits and outcome. */
struct kind {
    uint32_t traits[TRAIT_COUNT];
    uint32_t count;
    bool failed;
    /* Of the smallest, if they failed. */
    uint32_t line_length;
    int64_t size;
    off_t example;
};

struct census {
    struct vocabulary words[LEXICON_COUNT];
    struct kind *kinds;
    uint32_t *slots; /* a hash table of the kinds' numbers, from 1 */
    int count;
    int known; /* the traits before this one; the others were forgotten to make room */
    struct spool examples;
};

void census_open(struct census *census);
void census_add(struct census *census, const json_t *record);
void census_close(struct census *census);

bool has_smaller_case(const struct kind *a, const struct kind *b);
/* NULL, with a word on stderr, if there was no room for the temporary file. */
json_t *census_example(struct census *census, const struct kind *kind);

#endif
