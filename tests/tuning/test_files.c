/* Tuning files, as the library writes and loads them. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/library/support.h"

static tw_plan *plan_on(tw_context *context, tw_desc x, const char *knobs)
{
    const tw_op op = tw_op_default(TW_COPY);
    tw_knobs read;
    tw_plan *plan = NULL;
    tw_desc y = DENSE(TW_U8, 1);
    y.dtype = TW_DTYPE_UNSET;
    y.rank = TW_RANK_UNSET;
    assert_ok(tw_knobs_read(knobs, &read, &error));
    const tw_plan_options options = {sizeof options, *knobs ? "cpu" : NULL, .knobs = &read};
    assert_ok(tw_configure_with(context, &op, IN(&x), OUT(&y), &options, &plan, &error));
    return plan;
}

static const char *entry_for(tw_desc x, const char *knobs)
{
    static char entry[TW_TUNING_ENTRY_BYTES];
    tw_plan *plan = plan_on(test_context(), x, knobs);
    assert_ok(tw_plan_tuning_entry(plan, entry, &error));
    tw_plan_release(plan);
    return entry;
}

/* Of a copy of x, in a context that has loaded this file. */
static const char *knobs_from(const char *file, tw_desc x)
{
    static char text[TW_KNOBS_BYTES];
    const tw_context_options options = {sizeof options, .no_cache = file, .log = log_to_text,
                                        .tuning_file = file};
    tw_context *context = NULL;
    *logged = 0;
    assert_ok(tw_context_wrap(tw_context_queue(test_context()), &options, &context, &error));
    tw_plan *plan = plan_on(context, x, "");
    tw_knobs_print(tw_plan_knobs(plan), text);
    tw_plan_release(plan);
    tw_context_release(context);
    return text;
}

static void write_file(const char *before, const char *entry, const char *after)
{
    char text[2 * TW_TUNING_ENTRY_BYTES];
    snprintf(text, sizeof text, "%s%s%s", before, entry, after);
    write_text("t", text);
}

#define X DENSE(TW_U8, 40, 1024)
#define KNOBS "turns:64"

START_TEST(an_entry_serves_alike_shapes_and_replaces_only_its_own)
{
    assert_ok(tw_tuning_store("a/t", entry_for(X, "turns:256"), &error));
    assert_ok(tw_tuning_store("a/t", entry_for(DENSE(TW_U8, 9), "turns:4096"), &error));
    assert_ok(tw_tuning_store("a/t", entry_for(X, KNOBS), &error));
    ck_assert_str_eq(knobs_from("a/t", DENSE(TW_U8, 64, 528)), KNOBS);
    ck_assert_str_eq(knobs_from("a/t", DENSE(TW_U8, 15)), "turns:4096");
    ck_assert_str_eq(knobs_from("a/t", DENSE(TW_U8, 65, 1024)), "");
    ck_assert_str_eq(knobs_from("a/t", DENSE(TW_U8, 40, 1023)), "");
    ck_assert_str_eq(knobs_from("a/t", DENSE(TW_S8, 40, 1024)), "");
    ck_assert_str_eq(knobs_from("a/t", laid_out(X, INTS(1, 48), 0)), "");
    ck_assert_str_eq(logged, "");
}
END_TEST

START_TEST(the_usual_file_is_in_the_cache_unless_one_is_named)
{
    setenv("TWINOP_CACHE_DIR", "cache", true);
    ck_assert_str_eq(knobs_from(NULL, X), "");
    ck_assert_str_eq(logged, "");
    assert_ok(tw_tuning_store(NULL, entry_for(X, KNOBS), &error));
    ck_assert_str_eq(knobs_from("cache/tuning.txt", X), KNOBS);
    ck_assert_str_eq(knobs_from(NULL, X), KNOBS);
    setenv("TWINOP_TUNING", "missing", true);
    ck_assert_str_eq(knobs_from(NULL, X), "");
    assert_contains(logged, "ignoring the tuning file missing: No such file");
}
END_TEST

START_TEST(a_file_that_windows_has_saved_is_as_good)
{
    write_file("twinop tuning 1\r", entry_for(X, KNOBS), "\r");
    ck_assert_str_eq(knobs_from("t", X), KNOBS);
    write_file("\xef\xbb\xbftwinop tuning 1\r\n\r\n# mine\r\n", entry_for(X, KNOBS), " \r\n");
    ck_assert_str_eq(knobs_from("t", X), KNOBS);
    ck_assert_str_eq(logged, "");
}
END_TEST

START_TEST(files_may_be_joined_or_blank)
{
    write_file("twinop tuning 1\n\xef\xbb\xbftwinop tuning 1\r\n", entry_for(X, KNOBS), "\n");
    ck_assert_str_eq(knobs_from("t", X), KNOBS);
    ck_assert_str_eq(logged, "");
    write_text("t", "\r\n");
    assert_ok(tw_tuning_store("t", entry_for(X, KNOBS), &error));
    ck_assert_str_eq(knobs_from("t", X), KNOBS);
}
END_TEST

START_TEST(damage_is_ignored_with_a_warning)
{
    char entry[TW_TUNING_ENTRY_BYTES];
    snprintf(entry, sizeof entry, "%s", entry_for(X, KNOBS));
    strstr(entry, KNOBS)[6] = '1';
    write_file("twinop tuning 1\n", entry, "\n");
    ck_assert_str_eq(knobs_from("t", X), "");
    assert_contains(logged, "ignoring 1 damaged line of the tuning file t, from line 2");
    assert_invalid(tw_tuning_store("t", entry, &error), "the entry is not one");

    write_file("twinop tuning 1\n\t\t\ncut", "\n", entry_for(X, KNOBS));
    ck_assert_str_eq(knobs_from("t", X), KNOBS);
    assert_contains(logged, "2 damaged lines");

    write_file("twinop tuning 2\n", entry_for(X, KNOBS), "\n");
    ck_assert_str_eq(knobs_from("t", X), "");
    assert_contains(logged, "it has format 2");
    assert_invalid(tw_tuning_store("t", NULL, &error), "it has format 2");
    ck_assert_int_eq(truncate("t", (4 << 20) + 1), 0);
    ck_assert_str_eq(knobs_from("t", X), "");
    assert_contains(logged, "it has more than 4 MiB");
    ck_assert_str_eq(knobs_from(".", X), "");
    assert_contains(logged, "Is a directory");
    ck_assert(!mkfifo("pipe", 0600));
    ck_assert_str_eq(knobs_from("pipe", X), "");
    assert_contains(logged, "it is not a regular file");
}
END_TEST

/* Changes the start of a field, and mends the checksum as docs/tuning.md defines it. */
static void write_with_other(int field)
{
    char entry[TW_TUNING_ENTRY_BYTES], *at = entry;
    snprintf(entry, sizeof entry, "%s", entry_for(X, KNOBS));
    while (field--)
        at = strchr(at, '\t') + 1;
    *at = '~';
    char *sum = strrchr(entry, '\t') + 1;
    uint64_t hash = UINT64_C(14695981039346656037);
    for (at = entry; at < sum; at++)
        hash = (hash ^ (unsigned char)*at) * UINT64_C(1099511628211);
    snprintf(sum, 17, "%016" PRIx64, hash);
    write_file("twinop tuning 1\n", entry, "\n");
}

START_TEST(what_is_stale_is_ignored_with_a_warning_and_another_device_without)
{
    static const char *const warnings[] = {
        "", "it is for another driver", "it is for other kernels", "", "going without its tuning"};
    for (int field = 0; field < COUNT(warnings); field++) {
        write_with_other(field);
        ck_assert_str_eq(knobs_from("t", X), "");
        assert_contains(logged, warnings[field]);
        ck_assert(!*logged == !*warnings[field]);
    }
}
END_TEST

START_TEST(a_link_and_the_permissions_outlast_a_store)
{
    struct stat file;
    write_text("real", "");
    ck_assert(!chmod("real", 0664) && !symlink("real", "t"));
    assert_ok(tw_tuning_store("t", entry_for(X, KNOBS), &error));
    ck_assert_str_eq(knobs_from("real", X), KNOBS);
    ck_assert(!stat("real", &file) && (file.st_mode & ACCESSPERMS) == 0664);
}
END_TEST

START_TEST(a_new_file_is_made_as_any_other)
{
    struct stat file;
    umask(022);
    ck_assert(!symlink("real", "t"));
    assert_ok(tw_tuning_store("t", NULL, &error));
    ck_assert(!stat("real", &file) && (file.st_mode & ACCESSPERMS) == 0644);
}
END_TEST

START_TEST(a_read_only_file_is_not_replaced)
{
    write_text("t", "");
    ck_assert(!chmod("t", 0444));
    obey_permissions();
    assert_invalid(tw_tuning_store("t", NULL, &error), "Permission denied");
}
END_TEST

SUITE("tuning_files", an_entry_serves_alike_shapes_and_replaces_only_its_own,
      the_usual_file_is_in_the_cache_unless_one_is_named, a_file_that_windows_has_saved_is_as_good,
      damage_is_ignored_with_a_warning,
      what_is_stale_is_ignored_with_a_warning_and_another_device_without,
      a_link_and_the_permissions_outlast_a_store, files_may_be_joined_or_blank,
      a_new_file_is_made_as_any_other, a_read_only_file_is_not_replaced)
