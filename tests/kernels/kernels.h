/* Small kernels that the tests of the `kernel` block share. */
#ifndef TESTS_KERNELS_H
#define TESTS_KERNELS_H

#include "tests/command/subprocess.h"

/* Writes k.cl, which has all of them, and k.yaml: `op`, then a kernel block with these lines (with
 * ";" between them), then `rest`. */
void write_kernel(const char *op, const char *block, const char *rest);

/* The block of a right copy of f32. */
#define COPY "entry: copy; args: [x, y]; global: [x.size]"

/* Asserts whether a kernel with this block borrows a case whose line has `word`. */
void assert_lists(const char *op, const char *block, const char *word, bool listed);

/* How many of the report's cases have this status. */
int count_status(const char *report, const char *status);

/* Asserts that the reproducer of a case exits with `status`. */
void assert_reproducer(const char *line, int status);

#endif
