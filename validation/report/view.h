/* The forms that records are written in. */
#ifndef VALIDATION_VIEW_H
#define VALIDATION_VIEW_H

#include "validation/report/status.h"
#include "validation/support/problem.h"

/* `memory` is a JSON object of the view's own, empty at first. */
typedef void view_writer(FILE *stream, json_t *memory, const json_t *record);

view_writer console_write, tap_write;
void tap_end(FILE *stream, const json_t *memory);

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

/* The same for formatted text, and ends the line. */
void print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same for each line of the text, after `indent` and `label`. Long text is cut short. */
void print_lines(FILE *stream, const char *indent, const char *label, const char *text);

/* Prints a case record's details, launches and command, each line after `indent`. */
void print_case_details(FILE *stream, const char *indent, const json_t *record);

/* A cause record's count, operators and symptom, and the end of the line. */
void print_cause_heading(FILE *stream, const json_t *cause);
/* Its conditions, its smallest case and its commands. */
void print_cause_details(FILE *stream, const char *indent, const json_t *cause);

/* "name (platform, driver version)", to be freed. */
char *device_title(const json_t *device);
/* A run record's device, or those of its shards, and the drivers that it left out. */
void print_devices(FILE *stream, const char *indent, const json_t *run);

/* A line "LABEL N: KEY" for each. */
void print_reasons(FILE *stream, const char *indent, const char *label, json_t *counts);

/* The user's kernels, what they left out, and the user's tolerances. Release the text with free. */
void print_notes(FILE *stream, const char *indent, const json_t *run);
char *notes_text(const json_t *run);

bool run_has_flag(const json_t *run, const char *flag);
/* Whether two runs were given this flag alike, with the same values. */
bool same_flag(const json_t *a, const json_t *b, const char *flag);
/* The flag of this run under which a skip or an xpass fails it, or NULL. */
const char *forbidding_flag(const json_t *run, enum status status);
/* Why a run with this summary does not pass even if no case failed, or NULL. */
const char *why_void(const json_t *summary);

/* Adds one to a field of a view's memory, and gives the sum. */
long long count_up(json_t *counts, const char *key);
/* The same, but once there are many keys, a new one counts as `others`. */
void count_among(json_t *counts, const char *key, const char *others);

static inline const char *plural(long long count)
{
    return count == 1 ? "" : "s";
}

#endif
