#include "validation/support/shell.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

void print_shell_word(FILE *stream, const char *word)
{
    bool plain = *word;
    for (const char *at = word; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("/._-+", *at);
    fputs(plain ? "" : "'", stream);
    for (; *word; word++)
        fprintf(stream, *word == '\'' ? "'\\''" : "%c", *word);
    fputs(plain ? "" : "'", stream);
}
