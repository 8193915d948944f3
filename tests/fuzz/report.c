/* Reports, through all of `twinop report` and its views, and as --resume and --hints read them. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/fuzz/fuzz.h"
#include "validation/baseline/baseline.h"
#include "validation/command/command.h"
#include "validation/mutate/hints.h"
#include "validation/run/resume.h"
#include "validation/support/memory.h"

#define REPORT_FILE "run.jsonl"
#define OLD_FILE "old.jsonl"
/* No input can have these names. */
#define MERGED "Merged.jsonl"
#define KNOWN "Known.yaml"

static bool drop_record(void *user, json_t *record)
{
    (void)user;
    json_decref(record);
    return true;
}

static bool try_to_resume(const char *path)
{
    struct problem problem = {""};
    struct resume resume = {0};
    const bool ok = explained(resume_open(&resume, path, &problem), &problem, "--resume");
    PROMISE(!ok || (resume_check(&resume, resume.run, &problem) &&
                    resume_replay(&resume, drop_record, NULL, &problem)),
            "a report cannot resume itself: %s", problem.text);
    resume_free(&resume);
    return ok;
}

static bool try_as_hints(void)
{
    struct problem problem = {""};
    json_t *hints = hints_read(&(struct words){1, (const char *[]){REPORT_FILE}}, &problem);
    json_decref(hints);
    return explained(hints, &problem, REPORT_FILE);
}

static bool try_command(struct options *options)
{
    struct problem problem = {""};
    for (int i = 0; i < options->reports.count; i++)
        unlink(options->reports.at[i]);
    unlink(KNOWN);
    return explained(command_report(options, &problem) != EXIT_BAD_INPUT, &problem, NULL);
}

/* A file of that name is the one for --against. What the command writes, it must read again. */
static bool try_to_report(const struct files *files)
{
    const char *inputs[MOST_FILES], *outputs[] = {"Page.html", "Tests.xml", "Tests.tap", MERGED};
    struct options options = {.arguments.at = inputs, .reports = {COUNT(outputs), outputs}};
    for (int i = 0; i < files->count; i++)
        *(strcmp(files->names[i], OLD_FILE) ? &inputs[options.arguments.count++]
                                            : &options.against) = files->names[i];
    options.write_baseline = files->count == 1 ? KNOWN : NULL;
    if (try_command(&options)) {
        PROMISE(try_to_resume(MERGED), "the merged report cannot be read");
        struct problem problem;
        struct baseline *known = NULL;
        PROMISE(access(KNOWN, F_OK) ||
                    baseline_read(&(struct words){1, (const char *[]){KNOWN}}, &known, &problem),
                "the baseline cannot be read: %s", problem.text);
        baseline_free(known);
        return true;
    }
    /* These two take several devices, and an unfinished run. */
    options.reports.count = 2;
    options.write_baseline = NULL;
    return try_command(&options);
}

static bool run(struct bytes input)
{
    const struct files files = files_write(REPORT_FILE, input);
    const bool ok = try_to_resume(REPORT_FILE) ? try_to_report(&files) : try_as_hints();
    files_remove(&files);
    return ok;
}

/* With its twin of the other number, as shards and as runs to compare. */
static void add_pairs(struct seeds *seeds, const char *path)
{
    char *other = must(strdup(path));
    *strrchr(other, '1') = '2';
    char *first = file_read(path).at, *second = file_read(other).at;
    seed_add_text(seeds, formatted("%s" NEXT_FILE "%s\n%s", first,
                                   strstr(first, "\"1/2\"") ? "second.jsonl" : OLD_FILE, second));
    free(first);
    free(second);
    free(other);
}

static void sow(struct seeds *seeds)
{
    seed_files(seeds, "tests/{reports,fuzz/reports}/*.jsonl", seed_add_file);
    seed_files(seeds, "tests/fuzz/reports/*1.jsonl", add_pairs);
}

const struct target fuzz_report = {"report", run, sow};
