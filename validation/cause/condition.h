/* What may be said of a group of failures: tests on traits, each with its words. */
#ifndef VALIDATION_CONDITION_H
#define VALIDATION_CONDITION_H

#include "validation/cause/census.h"

struct condition {
    enum trait trait;
    enum test {
        SOME_OF, /* has one of the bits of `low` */
        ONLY_OF, /* has no others */
        BETWEEN  /* is from `low` to `high` */
    } test;
    uint32_t low, high;
    double oddness; /* the evidence that it needs beyond the most natural ones, in nats */
    char *phrase;
};

struct conditions {
    int count;
    struct condition *at;
};

/* The most natural come first. */
struct conditions conditions_for(const struct census *census);
void conditions_free(struct conditions *conditions);

static inline bool condition_holds(const struct condition *condition, uint32_t value)
{
    if (condition->test == SOME_OF)
        return value & condition->low;
    if (condition->test == ONLY_OF)
        return value && !(value & ~condition->low);
    return value >= condition->low && value <= condition->high;
}

#endif
