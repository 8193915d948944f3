/* Case records like a run's, with no device. */
#ifndef TESTS_RECORDS_H
#define TESTS_RECORDS_H

#include "tests/harness.h"
#include "validation/report/status.h"

#define WRONG_VALUES "wrong values in y"
#define SEGFAULT "SIGSEGV while running"

/* `symptom` is NULL for what is no failure. */
json_t *record_for(const char *line, enum status status, const char *variant, const char *symptom);

#endif
