/* The little grammar that the rules need. A phrase is the tokens of one macro's body, or all those
 * outside directives. It need not be whole statements, or even balanced. */
#ifndef VALIDATION_PHRASE_H
#define VALIDATION_PHRASE_H

#include "validation/mutate/token.h"

struct phrase {
    const struct token **at;
    int count;
};

/* "" outside the phrase. */
const char *word_at(const struct phrase *phrase, int at);

static inline bool word_is(const struct phrase *phrase, int at, const char *words)
{
    return is_among(word_at(phrase, at), words);
}

/* A name that is no keyword or built-in type. */
bool is_identifier(const struct phrase *phrase, int at);

/* The bracket that matches this one, in either direction; -1 if there is none. */
int partner_of(const struct phrase *phrase, int at);

/* The first of `words` from `at` on, outside brackets; else the bracket that closes around `at`, or
 * the end of the phrase. */
int find_word(const struct phrase *phrase, int at, const char *words);

/* Whether an operator has an operand before it, and is not the star of a pointer's type. */
bool is_binary(const struct phrase *phrase, int at);

/* Whether a name is being declared. */
bool is_declared(const struct phrase *phrase, int at);

/* The first and the last token of a name with its members, subscripts and arguments, like
 * a->b[i].c. The first is found from the last, or from any name in it; it is -1 for other things.
 */
int operand_first(const struct phrase *phrase, int at);
int operand_last(const struct phrase *phrase, int at);

#endif
