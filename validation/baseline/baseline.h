/* Known failures, with their reasons. docs/baselines.md has the format. */
#ifndef VALIDATION_BASELINE_H
#define VALIDATION_BASELINE_H

#include "validation/report/status.h"
#include "validation/run/selection.h"

struct baseline;

/* All the files as one. With none it gives NULL, which the other functions take. */
bool baseline_read(const struct words *paths, struct baseline **baseline, struct problem *problem);

/* Fails if a file says that it is for another device than that of this record. */
bool baseline_check_device(const struct baseline *baseline, const json_t *device,
                           struct problem *problem);

/* Turns the record of a known failure into an `xfail`, and that of one that passed into an `xpass`.
 */
void baseline_apply(const struct baseline *baseline, json_t *record);

void baseline_free(struct baseline *baseline);

/* Writes a baseline from the records of runs, given in a report's order. */
struct baseline_writer;

/* Checks the place, and writes nothing. The writer is to be freed either way. */
bool baseline_writer_open(const char *path, struct baseline_writer **writer,
                          struct problem *problem);
void baseline_writer_add(struct baseline_writer *writer, const json_t *record);
bool baseline_writer_commit(struct baseline_writer *writer, struct problem *problem);
void baseline_writer_free(struct baseline_writer *writer);

#endif
