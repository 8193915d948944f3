/* Datasets: YAML files of sweeps, expanded lazily into cases. docs/datasets.md has the format. */
#ifndef VALIDATION_DATASET_H
#define VALIDATION_DATASET_H

#include <stdint.h>

#include "validation/case/keys.h"
#include "validation/dataset/expression.h"

enum suite { SUITE_SMOKE, SUITE_PRECOMMIT, SUITE_NIGHTLY };

bool suite_from_name(const char *name, enum suite *suite, struct problem *problem);
const char *suite_name(enum suite suite);

struct sweep_info {
    const char *file; /* for messages and reports */
    int line;
    const char *name; /* "" if it has none */
    enum suite suite;
    const struct expression *where; /* or NULL */
    int where_line;
};

struct dataset;
struct sweep;

/* Both check all that needs no case to be parsed. The second reads one of shipped_files, and
 * looks for what it includes there too. */
bool dataset_read_file(const char *path, struct dataset **dataset, struct problem *problem);
bool dataset_read_shipped(const char *name, struct dataset **dataset, struct problem *problem);
void dataset_free(struct dataset *dataset);

/* NULL if it has no `kernel` block. */
const struct user_kernel *dataset_kernel(const struct dataset *dataset);

/* That of the dataset at this path, which is read only the first time. */
const struct user_kernel *dataset_find_kernel(const char *path, struct problem *problem);

/* NULL past the last. A file of nothing but `sets` has none. */
const struct sweep *dataset_sweep(const struct dataset *dataset, int index);
const struct sweep_info *sweep_describe(const struct sweep *sweep);

/* NULL past the last. */
const tw_op_info *sweep_op(const struct sweep *sweep, int index);

/* How many cases may have to be made, counting those that `where` leaves out. */
uint64_t sweep_most_cases(const struct sweep *sweep);

enum visit {
    VISIT_TAKEN,    /* counts towards `sample` */
    VISIT_FILTERED, /* `where` left it out */
    VISIT_STOP
};

/* The text lasts until the visitor returns. It is the visitor that evaluates `where`. */
typedef enum visit (*sweep_visitor)(void *user, const struct case_text *text);

/* Visits the cases in a fixed order, in constant memory. False if the visitor stopped it. */
bool sweep_each(const struct sweep *sweep, uint64_t seed, sweep_visitor visit, void *user);

/* Visits only enough cases for each written value to be in one, and of a range its last. They need
 * not be in a sample, so a sweep that has one has none. */
bool sweep_each_corner(const struct sweep *sweep, sweep_visitor visit, void *user);

#endif
