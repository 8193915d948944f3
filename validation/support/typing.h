/* Text as people type and paste it. */
#ifndef VALIDATION_TYPING_H
#define VALIDATION_TYPING_H

#include "validation/support/problem.h"

/* Refuses numbers like 1,024 and 0,05: no list is written so, and the comma would make one. */
bool check_commas(const char *text, struct problem *problem);

/* The bytes of the x, X or multiplication sign that the text starts with; 0 if it has none. */
size_t times_length(const char *text);
/* Turns each of them into x, in place. */
void respell_times(char *text);

/* The name of a character in it that cannot be seen, or that passes for one of ASCII; or NULL. */
const char *lookalike_in(const char *text);

#endif
