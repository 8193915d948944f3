/* Reports. The JSON record is the one account of a run; all other forms are views of it. */
#ifndef VALIDATION_REPORT_H
#define VALIDATION_REPORT_H

#include <sys/types.h>

#include "validation/support/json.h"
#include "validation/support/problem.h"

enum { REPORT_FORMAT = 1 };

struct reports;

/* Checks that each name has the extension of a format, and opens nothing. */
bool reports_check(const char *const paths[], int count, struct problem *problem);

/* Checks that each is of a format that can hold several runs. */
bool reports_check_several(const char *const paths[], int count, struct problem *problem);

/* The console and these files. No file is made or emptied unless all can be opened. `resumed` is a
 * JSON Lines report, which may be among them, or NULL. It gets no record before reports_resume. */
bool reports_open(const char *const paths[], int count, const char *resumed,
                  struct reports **reports, struct problem *problem);

/* Leaves the console to the caller, for records that are not of cases. */
void reports_drop_console(struct reports *reports);

/* Cuts the resumed report at the end of a record, and writes on from there. */
bool reports_resume(struct reports *reports, off_t offset, struct problem *problem);

/* Takes the record over, and flushes it to each. */
bool reports_write(struct reports *reports, json_t *record, struct problem *problem);

bool reports_close(struct reports *reports, struct problem *problem);

#endif
