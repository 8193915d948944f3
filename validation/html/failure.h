/* One record as markup. */
#ifndef VALIDATION_FAILURE_H
#define VALIDATION_FAILURE_H

#include "validation/support/json.h"

/* What goes inside a <details>. */
void put_failure(FILE *stream, const json_t *record);
/* The status and reason, and the command. */
void put_failure_briefly(FILE *stream, const json_t *record);
void put_cause(FILE *stream, const json_t *record);

/* Draws the `map` of a case record. */
void put_picture(FILE *stream, const json_t *map);

#endif
