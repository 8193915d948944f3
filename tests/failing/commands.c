#include "tests/failing/commands.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/failing/imports.h"
#include "tests/failing/mock.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

#define OLD_TEXT "format: 1\nknown:\n"

static char *printed;
static rlim_t file_limit = RLIM_INFINITY;
static const struct errand *latest;
static int ending;

void write_array(const char *path)
{
    const tw_desc desc = tw_desc_dense(TW_U8, 1, (int64_t[]){5});
    FILE *file = fopen(path, "wb");
    npy_write(file, &desc, "abcde");
    ck_assert_int_eq(fclose(file), 0);
}

void unexpected(const char *condition, int line)
{
    const char *after = printed + (strlen(printed) > 2000 ? strlen(printed) - 2000 : 0);
    ck_abort_msg(
        "line %d: not %s, with call %ld of site %d (%s) failing %s and files of %ld bytes. "
        "`twinop %s` ended with %#x: %s",
        line, condition, turns->doom.number, turns->site, turns->failed,
        turns->doom.lasting ? "for good" : "once", (long)file_limit, latest->arguments, ending,
        after);
}

bool said(const char *words)
{
    return strcasestr(printed, words);
}

static bool same_bytes(const char *path, const char *other)
{
    FILE *a = fopen(path, "rb"), *b = fopen(other, "rb");
    int byte = 0;
    bool same = a && b;
    while (same && byte != EOF)
        same = (byte = getc(a)) == getc(b);
    if (a)
        fclose(a);
    if (b)
        fclose(b);
    return same;
}

bool is_old(const char *path)
{
    return latest->fresh ? access(path, F_OK) != 0 : same_bytes(path, ".old");
}

static char *right_path(const char *path)
{
    return formatted(".right-%s", basename(path));
}

bool is_right(const char *path)
{
    char *right = right_path(path);
    const bool same = same_bytes(path, right);
    free(right);
    return same;
}

void check_whole_or_old(const struct errand *errand, int status)
{
    for (const char *const *path = errand->outputs; *path; path++)
        expect(is_right(*path) || (status != errand->status && is_old(*path)));
}

/* It prints into a pipe, which has no limit. */
static void spawn(const struct errand *errand)
{
    char *script = formatted("TMPDIR=. TWINOP_CACHE_DIR=/dev/null TWINOP_TURNS=.turns "
                             "LD_PRELOAD=${TWINOP_FAILING:?} exec \"$TWINOP\" %s",
                             errand->arguments);
    int ends[2];
    ck_assert_int_eq(pipe2(ends, O_CLOEXEC), 0);
    const pid_t child = fork();
    if (!child) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        if (file_limit != RLIM_INFINITY)
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_limit, file_limit});
        execl("/bin/sh", "sh", "-c", script, NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    struct text text;
    char chunk[BUFSIZ];
    text_open(&text);
    for (ssize_t got = 0; (got = read(ends[0], chunk, sizeof chunk)) > 0;)
        fwrite(chunk, 1, (size_t)got, text.stream);
    close(ends[0]);
    free(printed);
    printed = text_close(&text);
    ck_assert_int_eq(waitpid(child, &ending, 0), child);
    free(script);
}

static int count_files(void)
{
    int count = 0;
    DIR *folder = opendir(".");
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));)
        count += *entry->d_name != '.';
    if (folder)
        closedir(folder);
    return count;
}

static int run_errand(const struct errand *errand, struct doom doom)
{
    latest = errand;
    for (const char *const *path = errand->outputs; *path; path++)
        unlink(*path);
    int files = count_files();
    for (const char *const *path = errand->outputs; *path && !errand->fresh; path++)
        write_text(*path, OLD_TEXT);
    turns_doom(doom);
    spawn(errand);
    for (const char *const *path = errand->outputs; *path; path++)
        files += !access(*path, F_OK);
    expect(WIFEXITED(ending) && WEXITSTATUS(ending) <= 2);
    expect(!said("SIGSEGV") && !said("SIGABRT"));
    expect(count_files() == files);
    expect(WEXITSTATUS(ending) || !errand->status);
    return WEXITSTATUS(ending);
}

static void survey_errand(const struct errand *errand, enum resource resource)
{
    turns_share(".turns");
    turns_forget_sites();
    write_text(".old", OLD_TEXT);
    /* After a failure in discovery the runner tries each driver that is listed here. */
    mkdir(".vendors", S_IRWXU);
    write_text(".vendors/mock.icd", "");
    setenv("OCL_ICD_VENDORS", ".vendors", 1);
    expect(run_errand(errand, (struct doom){.resource = resource}) == errand->status);
    for (const char *const *path = errand->outputs; *path; path++) {
        char *right = right_path(*path);
        expect(!is_old(*path));
        unlink(right);
        ck_assert_int_eq(link(*path, right), 0);
        free(right);
    }
    if (errand->check)
        errand->check(errand, errand->status);
}

static int try_doom(const struct errand *errand, struct doom doom, const char *cause)
{
    const int status = run_errand(errand, doom);
    expect(status == errand->status || said(cause) || (errand->finding && said(errand->finding)));
    if (doom.resource != OPENCL && doom.resource != HEAP)
        expect(status == errand->status || status == 2);
    if (errand->check)
        errand->check(errand, status);
    return status;
}

/* Says whether the call was made. Nothing follows a failure that ends the command, unless it was
 * in a stream that is then flushed. */
static bool try_call(const struct errand *errand, struct doom doom)
{
    const char *cause = doom.resource == DISK   ? "No space left"
                        : doom.resource == HEAP ? "memory"
                                                : "OUT_OF";
    doom.code = CL_OUT_OF_RESOURCES;
    if (try_doom(errand, doom, cause) != 2 || getenv("ALL_FAULTS") ||
        !strcmp(turns->failed, "realloc")) {
        doom.lasting = true;
        doom.code = CL_OUT_OF_HOST_MEMORY;
        try_doom(errand, doom, cause);
    }
    note_failed(turns->failed);
    return turns->failures;
}

/* Among the errands of one test. The few calls to the disk are never passed over. */
static bool is_new(const struct site *site)
{
    static uint64_t known[MOST_SITES];
    static int count;
    if (turns->doom.resource == DISK)
        return true;
    for (int i = 0; i < count; i++)
        if (known[i] == site->hash)
            return false;
    known[count] = site->hash;
    return ++count < MOST_SITES;
}

void sweep_errand(const struct errand *errand, enum resource resource, long calls_of_each_site)
{
    /* How often a timed run makes its calls depends on the clock. */
    const bool all = getenv("ALL_FAULTS") && strncmp(errand->arguments, "bench", 5) != 0 &&
                     strncmp(errand->arguments, "tune", 4) != 0;
    long tried = 0, struck = 0;
    survey_errand(errand, resource);
    for (const struct site *site = turns->sites; site < turns->sites + turns->site_count; site++) {
        const long most = all ? site->calls : is_new(site) ? calls_of_each_site : 0;
        for (long number = 1; number <= site->calls && number <= most; number++, tried++)
            struck += try_call(errand, (struct doom){resource, site, .number = number});
    }
    printf("# %.20s: %ld of %ld calls failed, from %d sites\n", errand->arguments, struck, tried,
           turns->site_count);
    fflush(stdout);
    /* A few calls depend on the clock. */
    ck_assert(struck && struck >= tried * 9 / 10);
}

void sweep_file_sizes(const struct errand *errand)
{
    enum { STEPS = 24 };
    int refusals = 0;
    survey_errand(errand, NO_RESOURCE);
    off_t needed = 0;
    for (const char *const *path = errand->outputs; *path; path++) {
        struct stat file = {0};
        stat(*path, &file);
        needed = file.st_size > needed ? file.st_size : needed;
    }
    for (int step = 0; step <= STEPS; step++) {
        file_limit = (rlim_t)((needed - 1) * step / STEPS);
        try_doom(errand, (struct doom){0}, "File too large");
        refusals += WEXITSTATUS(ending) == 2 && said("cannot write");
    }
    /* A temporary file may be the first to fail, and a time may have fewer digits. */
    expect(refusals > 0);
    file_limit = RLIM_INFINITY;
}
