/* Any bytes as C text that means just those, in ASCII, and that no compiler warns of. */
#ifndef VALIDATION_REPRO_LITERAL_H
#define VALIDATION_REPRO_LITERAL_H

#include <stdio.h>

#include "reference/reference.h"

/* One string literal, for a short text. */
void print_string(FILE *stream, const char *text);

/* A literal for each line of the text, or each part of a long one, with commas between. */
void print_pieces(FILE *stream, const char *text);

/* Lines of a block comment, each after " * " and `indent`. */
void print_comment(FILE *stream, const char *indent, const char *text);

/* Stored elements, as validation/repro/program/case.h spells them. */
enum { VALUE_CHARS = 24 };
const char *spell_value(char text[VALUE_CHARS], ref_type type, uint64_t bits);
void print_type(FILE *stream, ref_type type);

/* Words in literals of a line each, with commas between. Starts zeroed but for the first two. */
struct word_list {
    FILE *stream;
    int64_t row; /* each run of this many starts a line, unless it is 0 */
    int64_t count;
    size_t column;
};

void word_list_add(struct word_list *list, const char *word);
void word_list_end(struct word_list *list);

void print_values(FILE *stream, ref_type type, const void *values, int64_t count, int64_t row);

#endif
