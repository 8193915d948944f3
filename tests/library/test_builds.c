/* The disk cache, and programs that do not build. */
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/library/support.h"

/* Every variant defines WIDTH, and only the portable one as 1. The others get a redefinition. */
#define BREAK_TUNED "-Werror -DWIDTH=1"

static tw_context *open_with(tw_context_options options)
{
    tw_context *context = NULL;
    options.size = sizeof options;
    options.log = log_to_text;
    logged[0] = 0;
    assert_ok(tw_context_open(NULL, &options, &context, &error));
    return context;
}

static void check_copy(tw_context *context)
{
    const tw_op op = tw_op_default(TW_COPY);
    tw_desc desc = DENSE(TW_U8, 3);
    char y[] = "...";
    assert_ok(tw_compute(context, &op, (const tw_desc *[]){&desc}, (const void *[]){"abc"}, 1,
                         (tw_desc *[]){&desc}, (void *[]){y}, 1, &error));
    ck_assert_str_eq(y, "abc");
}

/* A fresh context has nothing in memory, so it goes to the disk. */
static void copy_with(tw_context_options options)
{
    tw_context *context = open_with(options);
    check_copy(context);
    tw_context_release(context);
}

static const tw_context_options in_cache = {.cache_dir = "cache"};

/* The first of the files that count_files last found. */
static char path[PATH_MAX];

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    const size_t count = glob(pattern, 0, NULL, &found) ? 0 : found.gl_pathc;
    if (count)
        snprintf(path, sizeof path, "%s", found.gl_pathv[0]);
    globfree(&found);
    return count;
}

static struct stat cached_file(void)
{
    struct stat status = {0};
    ck_assert_uint_eq(count_files("cache/*"), 1);
    ck_assert_int_eq(stat(path, &status), 0);
    return status;
}

/* Each build from source puts a new file in place of the old one. */
static void check_reused(void)
{
    const ino_t before = cached_file().st_ino;
    copy_with(in_cache);
    ck_assert_uint_eq(cached_file().st_ino, before);
    ck_assert_str_eq(logged, "");
}

static void check_rebuilt(void)
{
    const ino_t before = cached_file().st_ino;
    copy_with(in_cache);
    assert_contains(logged, "is damaged or stale");
    ck_assert_uint_ne(cached_file().st_ino, before);
}

static void flip_byte(off_t at)
{
    const int file = open(path, O_RDWR);
    uint8_t byte = 0;
    ck_assert_int_eq(pread(file, &byte, 1, at), 1);
    byte ^= 1;
    ck_assert_int_eq(pwrite(file, &byte, 1, at), 1);
    close(file);
}

START_TEST(a_binary_is_written_once_and_reused)
{
    copy_with(in_cache);
    check_reused();
}
END_TEST

START_TEST(a_damaged_file_is_rebuilt)
{
    copy_with(in_cache);
    flip_byte(cached_file().st_size - 1);
    check_rebuilt();
    flip_byte(0);
    check_rebuilt();
    const off_t size = cached_file().st_size;
    ck_assert_int_eq(truncate(path, size - 1), 0);
    check_rebuilt();
    ck_assert_int_eq(truncate(path, 0), 0);
    check_rebuilt();
    check_reused();
}
END_TEST

START_TEST(other_build_options_get_another_file)
{
    copy_with(in_cache);
    copy_with((tw_context_options){.cache_dir = "cache", .build_options = "-DUNUSED"});
    ck_assert_uint_eq(count_files("cache/*"), 2);
}
END_TEST

/* A file stands where the directory should be, which stops root too. */
START_TEST(a_directory_that_cannot_be_written_only_costs_a_warning)
{
    write_text("cache", "");
    copy_with(in_cache);
    assert_contains(logged, "cannot write cache/");
}
END_TEST

START_TEST(no_cache_neither_reads_nor_writes)
{
    const tw_context_options uncached = {.cache_dir = "cache", .no_cache = true};
    copy_with(uncached);
    ck_assert_uint_eq(count_files("cache"), 0);

    copy_with(in_cache);
    flip_byte(cached_file().st_size - 1);
    copy_with(uncached);
    ck_assert_str_eq(logged, "");
}
END_TEST

static void set_to_folder(const char *variable, const char *folder)
{
    char here[PATH_MAX], value[2 * PATH_MAX];
    ck_assert_ptr_nonnull(getcwd(here, sizeof here));
    snprintf(value, sizeof value, "%s/%s", here, folder);
    setenv(variable, value, 1);
}

START_TEST(the_environment_places_the_cache)
{
    /* The driver starts first, so that its own cache stays where it is. */
    test_context();
    set_to_folder("TWINOP_CACHE_DIR", "own/deep");
    set_to_folder("XDG_CACHE_HOME", "xdg");
    set_to_folder("HOME", "home");
    copy_with((tw_context_options){0});
    ck_assert_uint_eq(count_files("own/deep/*"), 1);
    setenv("TWINOP_CACHE_DIR", "", 1);
    copy_with((tw_context_options){0});
    ck_assert_uint_eq(count_files("xdg/twinop/*"), 1);
    unsetenv("XDG_CACHE_HOME");
    copy_with((tw_context_options){0});
    ck_assert_uint_eq(count_files("home/.cache/twinop/*"), 1);
}
END_TEST

/* The variant that `configure_copy` got. */
static const char *variant;

static tw_status configure_copy(tw_context *context, const char *forced)
{
    const tw_op op = tw_op_default(TW_COPY);
    const tw_plan_options options = {sizeof options, .variant = forced};
    tw_desc desc = DENSE(TW_U8, 3);
    tw_plan *plan = NULL;
    const tw_status status =
        tw_configure_with(context, &op, IN(&desc), OUT(&desc), &options, &plan, &error);
    variant = tw_plan_variant(plan);
    tw_plan_release(plan);
    return status;
}

START_TEST(a_device_gets_the_variant_of_its_kind)
{
    const tw_device_kind kind = tw_context_device(test_context())->kind;
    assert_ok(configure_copy(test_context(), NULL));
    ck_assert_str_eq(variant, kind == TW_DEVICE_CPU   ? "cpu"
                              : kind == TW_DEVICE_GPU ? "gpu"
                                                      : "portable");
}
END_TEST

START_TEST(a_tuned_variant_that_does_not_build_gives_way_unless_forced)
{
    tw_context *context =
        open_with((tw_context_options){.build_options = BREAK_TUNED, .no_cache = true});
    assert_ok(configure_copy(context, NULL));
    ck_assert_str_eq(variant, "portable");
    assert_contains(logged, "copy: using the portable variant");
    ck_assert_str_eq(error.message, "");
    check_copy(context);
    assert_fails(configure_copy(context, "cpu"), TW_DEVICE_FAILURE, "clBuildProgram");
    tw_context_release(context);
}
END_TEST

START_TEST(without_fallback_the_failure_is_reported_and_remembered)
{
    tw_context *context = open_with((tw_context_options){
        .build_options = BREAK_TUNED, .cache_dir = "cache", .no_fallback = true});
    assert_fails(configure_copy(context, NULL), TW_DEVICE_FAILURE, BREAK_TUNED);
    assert_contains(logged, "redefined");
    logged[0] = 0;
    assert_fails(configure_copy(context, NULL), TW_DEVICE_FAILURE, "redefined");
    ck_assert_str_eq(logged, "");
    ck_assert_uint_eq(count_files("cache/*"), 0);
    tw_context_release(context);
}
END_TEST

SUITE("builds", a_binary_is_written_once_and_reused, a_damaged_file_is_rebuilt,
      other_build_options_get_another_file, a_directory_that_cannot_be_written_only_costs_a_warning,
      no_cache_neither_reads_nor_writes, the_environment_places_the_cache,
      a_device_gets_the_variant_of_its_kind,
      a_tuned_variant_that_does_not_build_gives_way_unless_forced,
      without_fallback_the_failure_is_reported_and_remembered)
