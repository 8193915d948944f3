/* The cases of a run, from datasets and lines. They are made afresh for each pass over them, so
 * memory does not grow with their number. */
#ifndef VALIDATION_SELECTION_H
#define VALIDATION_SELECTION_H

#include "validation/dataset/shelf.h"
#include "validation/run/extras.h"

enum { MAX_RUN_CASES = 10000000 };

struct words {
    int count;
    const char **at;
};

struct selection_options {
    struct words paths; /* datasets, directories of them, and twinop:NAME */
    struct words lines;
    struct words ops; /* globs; none is all */
    bool has_suite;
    enum suite suite;
    uint64_t seed;
    int64_t shard, shards; /* from 1 */
    bool timed;            /* a kernel with no sweeps is lent large cases */
};

struct selection {
    struct selection_options options;
    struct shelf datasets;
    struct shelf lent[2]; /* to kernels with no sweeps: of our operators, and of their own */
    const struct user_kernel *kernel_of_lines; /* that name none themselves; or NULL */
    struct extras extras;
    int64_t total, in_shard;
    uint64_t hash; /* of the lines and kernels of all shards */
};

struct selected {
    int64_t index; /* among all shards */
    const struct test_case *c;
    const char *line;
    const struct sweep_info *sweep;     /* NULL for a line */
    const struct user_kernel *borrower; /* its kernel, if the sweep is a shipped one; else NULL */
};

/* Returns false to stop. */
typedef bool (*selection_visitor)(void *user, const struct selected *selected);

/* Reads and checks every case. With no paths and no lines, it takes the shipped datasets. The
 * selection is to be freed either way. */
bool selection_open(const struct selection_options *options, struct selection *selection,
                    struct problem *problem);

/* Visits the shard's cases. It fails only if a file has changed since, not by being stopped. */
bool selection_each(const struct selection *selection, selection_visitor visit, void *user,
                    struct problem *problem);

/* Whether every case runs a user's kernel. */
static inline bool selection_is_of_kernels(const struct selection *selection)
{
    return selection->extras.kernel_cases == selection->total;
}

void selection_free(struct selection *selection);

#endif
