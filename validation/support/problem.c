#include "validation/support/problem.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

void problem_set(struct problem *problem, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(problem->text, sizeof problem->text, format, args);
    va_end(args);
}

void problem_append(struct problem *problem, const char *format, ...)
{
    const size_t length = strlen(problem->text);
    va_list args;
    va_start(args, format);
    vsnprintf(problem->text + length, sizeof problem->text - length, format, args);
    va_end(args);
}

void problem_prefix(struct problem *problem, const char *format, ...)
{
    const struct problem reason = *problem;
    va_list args;
    va_start(args, format);
    vsnprintf(problem->text, sizeof problem->text / 2, format, args);
    va_end(args);
    problem_append(problem, ": %s", reason.text);
}

enum { LONGEST_WORD = 64 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours each count one. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strlen(a), columns = strlen(b);
    if (rows >= LONGEST_WORD || columns >= LONGEST_WORD)
        return SIZE_MAX;
    size_t cost[LONGEST_WORD][LONGEST_WORD];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

struct suggestion suggestion_for(const char *typed)
{
    return (struct suggestion){.typed = typed, .distance = strlen(typed) / 3 + 2};
}

void suggestion_consider(struct suggestion *suggestion, const char *word)
{
    const size_t typed = strnlen(suggestion->typed, LONGEST_WORD), length = strlen(word);
    if (typed >= length + suggestion->distance || length >= typed + suggestion->distance)
        return;
    const size_t distance = edit_distance(suggestion->typed, word);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s", word);
    }
}

bool suggestion_append(const struct suggestion *suggestion, struct problem *problem)
{
    if (suggestion->nearest[0])
        problem_append(problem, " (did you mean \"%s\"?)", suggestion->nearest);
    return suggestion->nearest[0];
}
