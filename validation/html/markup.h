/* The small pieces of the page. Text from a record reaches it through put_text alone, and never
 * goes into an attribute: ids are made of numbers. */
#ifndef VALIDATION_MARKUP_H
#define VALIDATION_MARKUP_H

#include "validation/report/status.h"

/* The bytes of markup that a text may take. */
enum { NAME_BYTES = 200, LINE_BYTES = 1000, BLOCK_BYTES = 6000 };

/* Escapes UTF-8, and spells out the characters that are unseen or that reorder others. What is
 * past `most` is left out, with a note. */
void put_text(FILE *stream, const char *text, size_t most);

/* The text between two pieces of markup, or nothing at all if it is empty. */
void put_between(FILE *stream, const char *before, const char *text, size_t most,
                 const char *after);

/* 1,234,567 */
void put_count(FILE *stream, int64_t count);
/* "1 case" or "2 cases" */
void put_counted(FILE *stream, int64_t count, const char *noun);

/* The style sheet gives each its sign and colour. */
void put_status(FILE *stream, enum status status);
void put_status_count(FILE *stream, enum status status, int64_t count);

/* A share of the tolerance, or infinity. */
void put_share(FILE *stream, double share);

/* Says that `count` of these are only in the JSON Lines. It prints nothing for 0. */
void put_left_out(FILE *stream, int64_t count, const char *noun);

/* Opens a table that may scroll sideways, with the headings that `columns` has between bars. */
void open_table(FILE *stream, const char *columns);
void close_table(FILE *stream);

#endif
