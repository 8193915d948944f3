/* What every Check program shares. It defines test_suite, and harness.c has main. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <stddef.h>
#include <string.h>

#include <check.h>

Suite *test_suite(void);

/* A suite of these tests, ending with NULL. */
Suite *suite_of(const char *name, const TTest *const tests[]);
#define SUITE(name, ...)                                                  \
    Suite *test_suite(void)                                               \
    {                                                                     \
        return suite_of(name, (const TTest *const[]){__VA_ARGS__, NULL}); \
    }

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in: %.1500s", part, text)

/* Each test starts in an empty directory of its own. These return `name`. */
const char *write_bytes(const char *name, const void *bytes, size_t count);
const char *write_text(const char *name, const char *text);

/* The operators up to this one have everything: a shader, a bench for users' kernels,
 * and `precommit` cases in every type. A test that needs only some operators takes these. */
#define LAST_CORE_OP TW_MAGNITUDE_PHASE

#endif
