/* Errors in the runner: a function returns false, and leaves its reason in a `struct problem`. */
#ifndef VALIDATION_PROBLEM_H
#define VALIDATION_PROBLEM_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

struct problem {
    char text[2048];
};

void problem_set(struct problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);
void problem_prefix(struct problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);
void problem_append(struct problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);

/* Macros, so that the analyser sees the false. FAIL_AT puts "place: " before the reason. */
#define FAIL(problem, ...) (problem_set(problem, __VA_ARGS__), false)
#define FAIL_AT(problem, ...) (problem_prefix(problem, __VA_ARGS__), false)

/* Keeps the nearest of the words that it is shown, for a "did you mean". */
struct suggestion {
    const char *typed;
    char nearest[96];
    size_t distance;
};

struct suggestion suggestion_for(const char *typed);
void suggestion_consider(struct suggestion *suggestion, const char *word);
/* Appends ` (did you mean "word"?)` if one was near enough, and says whether it did. */
bool suggestion_append(const struct suggestion *suggestion, struct problem *problem);

#endif
