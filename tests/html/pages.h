/* Making a page of records, and reading it. */
#ifndef TESTS_PAGES_H
#define TESTS_PAGES_H

#include "tests/harness.h"
#include "validation/report/status.h"
#include "validation/support/memory.h"

/* What finish made of the records that were added since the last one. */
extern char *page;

void add_record(json_t *record);

/* JSON, with ' for ". */
json_t *parsed(const char *text);

void add(const char *text);

/* `more` has the fields that it adds or replaces. */
void add_case(const char *line, const char *status, const char *more);

void finish(void);

/* What a reader sees from the first `from` to the next `to`, with a bar for each table cell. It
 * lasts until the next call. */
const char *seen(const char *from, const char *to);

int count_of(const char *part);

#endif
