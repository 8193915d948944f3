#ifndef VALIDATION_SHELL_H
#define VALIDATION_SHELL_H

#include <stdio.h>

/* So that a POSIX shell reads it back as one word, and expands nothing. */
void print_shell_word(FILE *stream, const char *word);

#endif
