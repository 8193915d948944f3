/* The library's own files: on a full disk, read-only, damaged, and shared. */
#include <glob.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/command/subprocess.h"
#include "tests/failing/plans.h"
#include "validation/support/memory.h"

enum { PROCESSES = 8 };

#define COPY "copy dtype=u8 shape=100"

static struct use use_of(const char *line)
{
    return (struct use){"CPU", case_of(line),
                        .options = {.cache_dir = "cache", .log = log_to_text}};
}

/* The number of builds from source that a use takes, which must give the right launches. */
static long builds_for(const struct use *use)
{
    const long before = mock_source_builds;
    survey(NO_RESOURCE, open_and_use, use);
    return mock_source_builds - before - 1; /* one is for the launches to compare with */
}

static glob_t found;

static size_t find(const char *pattern)
{
    globfree(&found);
    return glob(pattern, 0, NULL, &found) ? 0 : found.gl_pathc;
}

static char *entry_of(const struct use *use, size_t *size)
{
    static char contents[1 << 20];
    ck_assert_int_eq(builds_for(use), 1);
    ck_assert_uint_eq(find("cache/*"), 1);
    FILE *file = fopen(*found.gl_pathv, "rb");
    *size = fread(contents, 1, sizeof contents, file);
    fclose(file);
    return contents;
}

static void use_on_full_disk(const void *use)
{
    open_and_use(use);
    const bool stored = find("cache/*.bin");
    require(find("cache/*") == stored, "%s is left", *found.gl_pathv);
    require(stored == !strstr(logged, "cannot write cache/"), "%s", logged);
    require(stored || turns->failures, "%s", logged);
    require(!stored || !turns->failures || !strcmp(turns->failed, "mkdir"), "it may be torn");
}

START_TEST(a_full_disk_costs_a_warning_and_leaves_no_piece)
{
    struct use use = use_of(COPY);
    use.cold = true;
    sweep(DISK, use_on_full_disk, &use);
    ck_assert_int_eq(builds_for(&use), 1);
    use.cold = false;
    ck_assert_int_eq(builds_for(&use), 0);
}
END_TEST

START_TEST(a_read_only_cache_serves_what_it_has_and_is_left_alone)
{
    const struct use old = use_of(COPY), new = use_of("copy dtype=f32 shape=100");
    ck_assert_int_eq(builds_for(&old), 1);
    shell(0, "chmod -R a-w cache");
    obey_permissions();
    ck_assert_int_eq(builds_for(&old), 0);
    ck_assert_str_eq(logged, "");
    ck_assert_int_eq(builds_for(&new), 1);
    assert_contains(logged, "Permission denied");
    assert_invalid(tw_tuning_store("cache/tuning.txt", NULL, &error), "Permission denied");
    ck_assert_uint_eq(find("cache/*"), 1);

    /* As another user's entry is. */
    ck_assert_int_eq(chmod(*found.gl_pathv, 0), 0);
    ck_assert_int_eq(builds_for(&old), 1);
    ck_assert_int_eq(chmod("cache", S_IRWXU), 0);
}
END_TEST

/* The mock aborts on a damaged binary, or else launches another program for it. */
static void assert_rebuilt(const struct use *use, const char *contents, size_t size)
{
    write_bytes(*found.gl_pathv, contents, size);
    require(builds_for(use) == 1 && strstr(logged, "is damaged"), "of %zu bytes", size);
    require(builds_for(use) == 0, "it was not replaced");
}

START_TEST(an_entry_that_is_cut_or_has_a_bit_flipped_is_built_again)
{
    enum { ENDS = 64, STRIDE = 997 };
    const struct use use = use_of(COPY);
    size_t size = 0;
    char *contents = entry_of(&use, &size);
    for (size_t at = 0; at < size; at++) {
        if (at >= ENDS && at + ENDS < size && at % STRIDE)
            continue;
        assert_rebuilt(&use, contents, at);
        contents[at] = (char)(contents[at] ^ 1 << at % 8);
        assert_rebuilt(&use, contents, size);
        contents[at] = (char)(contents[at] ^ 1 << at % 8);
    }
    assert_rebuilt(&use, contents, size + 1);
    assert_rebuilt(&use, memset(contents, 0, size), size);
}
END_TEST

START_TEST(an_entry_under_anothers_name_is_not_taken_for_it)
{
    const struct use uses[] = {use_of(COPY), use_of("copy dtype=f32 shape=100")};
    ck_assert_int_eq(builds_for(&uses[0]) + builds_for(&uses[1]), 2);
    shell(0, "set -- cache/*; mv $1 spare && mv $2 $1 && mv spare $2");
    ck_assert_int_eq(builds_for(&uses[0]) + builds_for(&uses[1]), 2);
}
END_TEST

START_TEST(what_stands_in_the_place_of_an_entry_or_of_the_folder_costs_a_build)
{
    const struct use use = use_of(COPY);
    size_t size = 0;
    entry_of(&use, &size);
    shell(0, "set -- cache/*; rm $1 && mkfifo $1");
    ck_assert_int_eq(builds_for(&use), 1);
    shell(0, "set -- cache/*; rm $1 && mkdir $1 && echo kept >$1/file");
    ck_assert_int_eq(builds_for(&use), 1);
    shell(0, "test $(ls cache | wc -l) = 1 && grep kept cache/*/file");
    shell(0, "rm -r cache && echo kept >cache");
    ck_assert_int_eq(builds_for(&use), 1);
    assert_contains(logged, "Not a directory");
    ck_assert_str_eq(text_of("cache"), "kept\n");
}
END_TEST

static void in_processes(void (*work)(int number))
{
    int gate[2], status = 0;
    ck_assert_int_eq(pipe(gate), 0);
    for (int number = 0; number < PROCESSES; number++)
        if (!fork()) {
            close(gate[1]);
            if (!read(gate[0], &status, 1))
                work(number);
            _exit(EXIT_SUCCESS);
        }
    close(gate[1]);
    for (int number = 0; number < PROCESSES; number++)
        ck_assert(wait(&status) > 0 && !status);
}

/* Each removes the entry now and then, so that writers meet readers all the time. */
static void share_entry(int number)
{
    const struct use use = use_of(COPY);
    for (int round = 0; round < 100; round++) {
        builds_for(&use);
        require(!*logged, "%s", logged);
        if ((round + number) % 2 && find("cache/*.bin"))
            unlink(*found.gl_pathv);
    }
}

START_TEST(processes_that_share_a_cache_never_see_half_an_entry)
{
    in_processes(share_entry);
    ck_assert_uint_eq(find("cache/*"), find("cache/*.bin"));
}
END_TEST

enum { ENTRIES = 12 };

/* Each number has a key of its own. */
static const char *tuning_entry(int number)
{
    static char entry[TW_TUNING_ENTRY_BYTES];
    static const struct test_case *c;
    char *options = formatted("-DNUMBER=%d", number);
    c = c ? c : case_of(COPY);
    const bool spared = spare(true);
    tw_context *context =
        attempt_open("CPU", (tw_context_options){.build_options = options, .no_cache = true});
    tw_plan *plan = attempt_configure(context, c, NULL, NULL);
    assert_ok(tw_plan_tuning_entry(plan, entry, &error));
    WATCH(tw_plan_release(plan));
    WATCH(tw_context_release(context));
    spare(spared);
    free(options);
    return entry;
}

static void store_entries(int number)
{
    for (int i = 0; i < ENTRIES; i++)
        assert_ok(tw_tuning_store("new/t", tuning_entry(number * ENTRIES + i), &error));
}

START_TEST(stores_at_the_same_time_lose_no_entry)
{
    in_processes(store_entries);
    for (int i = 0; i < PROCESSES * ENTRIES; i++)
        assert_contains(text_of("new/t"), tuning_entry(i));
    ck_assert_uint_eq(find("new/*"), 1);
}
END_TEST

#define OLD_TUNINGS "twinop tuning 1\n# kept\n"

static bool is_as_it_was(void)
{
    return !strcmp(text_of("t"), OLD_TUNINGS) && find("*") == 1;
}

static void store_on_full_disk(const void *entry)
{
    write_text("t", OLD_TUNINGS);
    ATTEMPT(tw_tuning_store("t", entry, &error), is_as_it_was());
    require(strstr(text_of("t"), OLD_TUNINGS) && strstr(text_of("t"), entry), "%s", text_of("t"));
}

START_TEST(a_store_on_a_full_disk_keeps_the_old_file)
{
    const char *entry = tuning_entry(0);
    sweep(DISK, store_on_full_disk, entry);

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    write_text("t", OLD_TUNINGS);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof OLD_TUNINGS, usual.rlim_max});
    const tw_status status = tw_tuning_store("t", entry, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_invalid(status, "cannot write the tuning file t");
    ck_assert(is_as_it_was());
}
END_TEST

SUITE("failing cache", a_full_disk_costs_a_warning_and_leaves_no_piece,
      a_read_only_cache_serves_what_it_has_and_is_left_alone,
      an_entry_that_is_cut_or_has_a_bit_flipped_is_built_again,
      an_entry_under_anothers_name_is_not_taken_for_it,
      what_stands_in_the_place_of_an_entry_or_of_the_folder_costs_a_build,
      processes_that_share_a_cache_never_see_half_an_entry, stores_at_the_same_time_lose_no_entry,
      a_store_on_a_full_disk_keeps_the_old_file)
