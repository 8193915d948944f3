/* Searches with a predicate in place of a device. */
#ifndef TESTS_PLANTED_H
#define TESTS_PLANTED_H

#include "tests/harness.h"
#include "validation/case/case.h"

/* `data` has the case's inputs, and the descriptions of its outputs. */
typedef bool planted_fault(const struct test_case *c, const ref_call *data);

struct shrunk {
    const char *line; /* until the next search */
    bool least;
    int asked, failures;
};

/* The line must fail. The search is stopped after `most_asked` questions, unless that is 0. Every
 * candidate is asserted to be valid, canonical and new. */
struct shrunk shrink_planted(const char *line, planted_fault *fault, int most_asked);

/* False for a line that is invalid. */
bool line_fails(const char *line, planted_fault *fault);

/* The length of the last axis. */
int64_t width_of(const ref_tensor *tensor);

double value_at(const ref_tensor *tensor, int64_t index);

#endif
