/* The forms that records are written in. */
#ifndef VALIDATION_VIEW_H
#define VALIDATION_VIEW_H

#include "validation/report/json.h"

/* `memory` is a JSON object of the view's own, empty at first. */
typedef void view_writer(FILE *stream, json_t *memory, const json_t *record);

view_writer console_write, tap_write;

/* A view that is written whole, at the end. It is given one run or several, one after another, and
 * must say so of a run that has no summary. */
struct document {
    void *(*start)(void);
    void (*add)(void *state, const json_t *record);
    /* Frees the state. It fails, with errno set, if a temporary file of its own did. */
    bool (*finish)(void *state, FILE *stream);
};

extern const struct document junit_document, html_document;

/* Prints text on one line, with a space for each control character. */
void print_one_line(FILE *stream, const char *text);

/* The same for each line of the text, after `indent` and `label`. Long text is cut short. */
void print_lines(FILE *stream, const char *indent, const char *label, const char *text);

/* Prints a case record's details, launches and command, each line after `indent`. */
void print_case_details(FILE *stream, const char *indent, const json_t *record);

#endif
