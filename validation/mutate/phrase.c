#include "validation/mutate/phrase.h"

#include <stdio.h>

#define OPENING " ( [ { "
#define CLOSING " ) ] } "

const char *word_at(const struct phrase *phrase, int at)
{
    return at >= 0 && at < phrase->count ? phrase->at[at]->text : "";
}

static bool is_name(const struct phrase *phrase, int at)
{
    return *word_at(phrase, at) && phrase->at[at]->kind == TOKEN_NAME;
}

static bool is_type(const struct phrase *phrase, int at)
{
    char stem[16] = "", width[4] = "1";
    sscanf(word_at(phrase, at), "%15[^0-9]%3s", stem, width);
    return is_among(width, " 1 2 3 4 8 16 ") &&
           is_among(stem,
                    " void bool char uchar short ushort int uint long ulong half float double "
                    "size_t unsigned signed struct union const volatile restrict global "
                    "__global local __local constant __constant private __private ");
}

bool is_identifier(const struct phrase *phrase, int at)
{
    return is_name(phrase, at) && !is_type(phrase, at) &&
           !word_is(phrase, at, " if else for while do switch case return sizeof ");
}

int partner_of(const struct phrase *phrase, int at)
{
    const int step = word_is(phrase, at, OPENING) ? 1 : -1;
    for (int depth = 0; *word_at(phrase, at); at += step) {
        depth += word_is(phrase, at, OPENING) - word_is(phrase, at, CLOSING);
        if (!depth)
            return at;
    }
    return -1;
}

int find_word(const struct phrase *phrase, int at, const char *words)
{
    for (; at < phrase->count && !word_is(phrase, at, words) && !word_is(phrase, at, CLOSING); at++)
        if (word_is(phrase, at, OPENING) && (at = partner_of(phrase, at)) < 0)
            return phrase->count;
    return at;
}

/* A type may be a macro's call, so this looks past those for a word that only a type has. */
static bool ends_type(const struct phrase *phrase, int at)
{
    for (; !is_type(phrase, at); at--) {
        if (word_is(phrase, at, " ) "))
            at = partner_of(phrase, at) - 1;
        if (!is_identifier(phrase, at))
            return false;
    }
    return true;
}

bool is_binary(const struct phrase *phrase, int at)
{
    if (!at || (word_is(phrase, at, " * ") &&
                (ends_type(phrase, at - 1) || word_is(phrase, at + 1, " ) , "))))
        return false;
    if (word_is(phrase, at - 1, " ) "))
        return !word_is(phrase, partner_of(phrase, at - 1) - 1, " if for while ");
    return is_identifier(phrase, at - 1) || word_is(phrase, at - 1, " ] ++ -- ") ||
           phrase->at[at - 1]->kind == TOKEN_NUMBER || phrase->at[at - 1]->kind == TOKEN_STRING;
}

bool is_declared(const struct phrase *phrase, int at)
{
    if (word_is(phrase, at - 1, " * "))
        return ends_type(phrase, at - 2);
    if (!word_is(phrase, at - 1, " , "))
        return is_identifier(phrase, at - 1) || is_type(phrase, at - 1);
    int start = at;
    while (start > 0 && !word_is(phrase, start - 1, " ; } ( [ { "))
        start = word_is(phrase, start - 1, " ) ] ") ? partner_of(phrase, start - 1) : start - 1;
    return is_type(phrase, start);
}

int operand_first(const struct phrase *phrase, int at)
{
    for (;; at -= 2) {
        while (word_is(phrase, at, " ] "))
            at = partner_of(phrase, at) - 1;
        if (word_is(phrase, at, " ) ")) {
            at = partner_of(phrase, at);
            if (!is_identifier(phrase, at - 1))
                return at;
            at--;
        }
        if (!is_identifier(phrase, at))
            return -1;
        if (!word_is(phrase, at - 1, " . -> ## "))
            return at;
    }
}

int operand_last(const struct phrase *phrase, int at)
{
    while (word_is(phrase, at + 1, " [ ( ") && partner_of(phrase, at + 1) >= 0)
        at = partner_of(phrase, at + 1);
    return word_is(phrase, at + 1, " . -> ## ") && is_name(phrase, at + 2)
               ? operand_last(phrase, at + 2)
               : at;
}
