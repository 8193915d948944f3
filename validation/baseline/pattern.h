/* A case line with globs, such as "less* dtype=f16|bf16 shape=*x7", and an optional expression. */
#ifndef VALIDATION_PATTERN_H
#define VALIDATION_PATTERN_H

#include "validation/case/case.h"

struct pattern;

/* Fails if it could match no case. `where` may be NULL, and must outlast the pattern. The pattern
 * is to be freed either way. */
bool pattern_read(const char *text, const struct expression *where, struct pattern **pattern,
                  struct problem *problem);
void pattern_free(struct pattern *pattern);

/* A canonical line, which is read when the first pattern needs it. Starts zeroed but for `line` and
 * `op`. */
struct subject {
    const char *line;
    const tw_op_info *op;
    bool tried, readable;
    struct test_case c;
};

bool pattern_matches(const struct pattern *pattern, struct subject *subject);
void subject_free(struct subject *subject);

#endif
