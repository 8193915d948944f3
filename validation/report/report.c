#include "validation/report/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "validation/report/view.h"
#include "validation/support/memory.h"

struct report {
    const char *path;
    FILE *stream;
    struct stat file;
    bool is_new;
    view_writer *write;
    json_t *memory;
};

/* The console is the last. */
struct reports {
    int count;
    struct report at[];
};

static void jsonl_write(FILE *stream, json_t *memory, const json_t *record)
{
    (void)memory;
    json_dumpf(record, stream, JSON_COMPACT | JSON_REAL_PRECISION(6));
    fputc('\n', stream);
}

static view_writer *writer_for(const char *path)
{
    const char *extension = strrchr(path, '.');
    if (extension && !strcasecmp(extension, ".jsonl"))
        return jsonl_write;
    return extension && !strcasecmp(extension, ".tap") ? tap_write : NULL;
}

bool reports_check(const char *const paths[], int count, struct problem *problem)
{
    for (int i = 0; i < count; i++)
        if (!writer_for(paths[i]))
            return FAIL(problem, "--report %s: the name must end in .jsonl or .tap", paths[i]);
    return true;
}

static bool cannot_write(const struct report *report, struct problem *problem)
{
    return FAIL(problem, "cannot write %s: %s", report->path, strerror(errno));
}

static bool open_file(struct reports *reports, const char *path, struct problem *problem)
{
    struct report *report = &reports->at[reports->count++];
    *report = (struct report){path, fopen(path, "axe"), .write = writer_for(path),
                              .memory = json_object()};
    report->is_new = report->stream;
    if (!report->stream)
        report->stream = fopen(path, "ae");
    if (!report->stream || fstat(fileno(report->stream), &report->file))
        return cannot_write(report, problem);
    for (const struct report *other = reports->at; other < report; other++)
        if (other->file.st_dev == report->file.st_dev && other->file.st_ino == report->file.st_ino)
            return FAIL(problem, "--report names %s twice", path);
    return true;
}

static void remove_new_files(const struct reports *reports)
{
    for (int i = 0; i < reports->count; i++)
        if (reports->at[i].is_new)
            unlink(reports->at[i].path);
}

bool reports_open(const char *const paths[], int count, struct reports **reports,
                  struct problem *problem)
{
    struct reports *all = *reports = zeroed(1, sizeof *all + ((size_t)count + 1) * sizeof *all->at);
    for (int i = 0; i < count; i++)
        if (!open_file(all, paths[i], problem)) {
            remove_new_files(all);
            return false;
        }
    for (const struct report *report = all->at; report < all->at + count; report++)
        if (S_ISREG(report->file.st_mode) && ftruncate(fileno(report->stream), 0))
            return cannot_write(report, problem);
    all->at[all->count++] = (struct report){"the standard output", stdout, .write = console_write,
                                            .memory = json_object()};
    return true;
}

bool reports_write(struct reports *reports, json_t *record, struct problem *problem)
{
    bool ok = true;
    for (struct report *report = reports->at; ok && report < reports->at + reports->count;
         report++) {
        report->write(report->stream, report->memory, must(record));
        ok = (!fflush(report->stream) && !ferror(report->stream)) || cannot_write(report, problem);
    }
    json_decref(record);
    return ok;
}

bool reports_close(struct reports *reports, struct problem *problem)
{
    bool ok = true;
    for (int i = 0; reports && i < reports->count; i++) {
        const struct report *report = &reports->at[i];
        if (report->stream && report->stream != stdout && fclose(report->stream))
            ok = cannot_write(report, problem);
        json_decref(report->memory);
    }
    free(reports);
    return ok;
}
