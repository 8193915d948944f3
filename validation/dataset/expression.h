/* Expressions with C's arithmetic, comparisons and logic, on 64-bit integers and on floats. */
#ifndef VALIDATION_EXPRESSION_H
#define VALIDATION_EXPRESSION_H

#include <stdint.h>

#include "validation/support/problem.h"

/* Text can only be compared, with == and !=. */
struct value {
    enum { VALUE_INTEGER, VALUE_REAL, VALUE_TEXT } kind;
    int64_t integer;
    double real;
    char text[32];
    /* For text that has only certain values. It turns other text into the way that this one would
     * be spelt, or fails if it could never be that. */
    bool (*respell)(const struct value *value, struct value *other, struct problem *problem);
    const void *user; /* for that, as is `integer` */
};

/* `name` is whole, as in "x.shape" or "by". `index` is NULL unless the name has a subscript. */
typedef bool (*expression_lookup)(const void *user, const char *name, const int64_t *index,
                                  struct value *value, struct problem *problem);

struct expression;

bool expression_parse(const char *text, struct expression **expression, struct problem *problem);
void expression_free(struct expression *expression);

/* Overflow and division by zero are problems. */
bool expression_evaluate(const struct expression *expression, expression_lookup lookup,
                         const void *user, struct value *value, struct problem *problem);

#endif
