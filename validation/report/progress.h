/* Progress, on stderr: a bar on a terminal, and elsewhere a line each half minute. */
#ifndef VALIDATION_PROGRESS_H
#define VALIDATION_PROGRESS_H

#include <stdint.h>

void progress_show(int64_t done, int64_t total, int64_t failed, double seconds);

/* The same for other things than "cases" that have "failed". */
void progress_show_of(const char *things, const char *fate, int64_t done, int64_t total,
                      int64_t failed, double seconds);

/* Takes the bar away, before something else is printed. */
void progress_clear(void);

#endif
