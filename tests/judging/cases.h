/* One case at a time, from its line. Each call releases the one before. */
#ifndef TESTS_JUDGING_CASES_H
#define TESTS_JUDGING_CASES_H

#include "tests/harness.h"
#include "validation/judge/truth.h"

/* The line of the latest case, for messages. */
extern char latest_line[1024];

const struct test_case *case_from(const char *format, ...) PRINTF_LIKE(1, 2);

/* The case's inputs, and the reference's results. */
const ref_call *call_of(const struct test_case *c);

static inline uint64_t bits_at(const ref_tensor *tensor, int64_t index)
{
    return ref_load(tensor->type, tensor->data, index);
}

static inline double number_at(const ref_tensor *tensor, int64_t index)
{
    return ref_decode(tensor->type, bits_at(tensor, index));
}

#define assert_of_case(condition) ck_assert_msg(condition, "not %s in %s", #condition, latest_line)

#endif
