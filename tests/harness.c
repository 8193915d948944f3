#include "tests/harness.h"

#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 300, OPEN_DIRECTORIES = 16 };

static void enter_empty_directory(void)
{
    char name[] = "test.XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(name));
    ck_assert_int_eq(chdir(name), 0);
}

Suite *suite_of(const char *name, const TTest *const tests[])
{
    Suite *suite = suite_create(name);
    TCase *group = tcase_create(name);
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(group, enter_empty_directory, NULL);
    for (; *tests; tests++)
        tcase_add_test(group, *tests);
    suite_add_tcase(suite, group);
    return suite;
}

const char *write_bytes(const char *name, const void *bytes, size_t count)
{
    FILE *file = fopen(name, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, count, file), count);
    ck_assert_int_eq(fclose(file), 0);
    return name;
}

const char *write_text(const char *name, const char *text)
{
    return write_bytes(name, text, strlen(text));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

/* This process must never call OpenCL: PoCL hangs in a child that is forked after it has. */
int main(void)
{
    char *root = NULL;
    const char *temporary = getenv("TMPDIR");
    if (asprintf(&root, "%s/twinop-test.XXXXXX", temporary ? temporary : "/tmp") < 0 ||
        !mkdtemp(root) || chdir(root) || setenv("TWINOP_CACHE_DIR", root, 1)) {
        perror("cannot make a temporary directory");
        return EXIT_FAILURE;
    }
    SRunner *runner = srunner_create(test_suite());
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    const bool passed = srunner_ntests_run(runner) > 0 && !srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(root, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
    free(root);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
