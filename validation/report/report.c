#include "validation/report/report.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "validation/report/view.h"
#include "validation/support/memory.h"

static void jsonl_write(FILE *stream, json_t *memory, const json_t *record)
{
    (void)memory;
    json_dumpf(record, stream, JSON_COMPACT | JSON_REAL_PRECISION(6));
    fputc('\n', stream);
}

static const struct format {
    const char *extension;
    view_writer *write;
    const struct document *document;
    void (*end)(FILE *stream, const json_t *memory);
} formats[] = {{".jsonl", .write = jsonl_write},
               {".tap", .write = tap_write, .end = tap_end},
               {".xml", .document = &junit_document},
               {".html", .document = &html_document}},
  console = {"", .write = console_write};

struct report {
    const char *path;
    const struct format *format;
    FILE *stream;
    struct stat file;
    bool is_new;
    bool paused; /* it is being resumed, or is a console that was dropped */
    json_t *memory;
    bool started;
    void *state; /* of its document */
};

/* One that is resumed is the first, and the console the last. */
struct reports {
    int count;
    struct report at[];
};

static const struct format *format_of(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (int i = 0; extension && i < COUNT(formats); i++)
        if (!strcasecmp(extension, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool reports_check(const char *const paths[], int count, struct problem *problem)
{
    for (int i = 0; i < count; i++)
        if (!format_of(paths[i]))
            return FAIL(problem, "--report %s: the name must end in .jsonl, .tap, .xml or .html",
                        paths[i]);
    return true;
}

bool reports_check_several(const char *const paths[], int count, struct problem *problem)
{
    for (int i = 0; i < count; i++)
        if (!format_of(paths[i]) || !format_of(paths[i])->document)
            return FAIL(problem,
                        "--report %s: these are runs on several devices, which only .html and .xml "
                        "can hold",
                        paths[i]);
    return true;
}

static bool cannot_write(const struct report *report, struct problem *problem)
{
    return FAIL(problem, "cannot write %s: %s", report->path, strerror(errno));
}

static bool open_file(struct reports *reports, const char *path, bool resumed,
                      struct problem *problem)
{
    struct report *report = &reports->at[reports->count++];
    *report = (struct report){path, resumed ? formats : format_of(path), fopen(path, "axe"),
                              .paused = resumed, .memory = json_object()};
    report->is_new = report->stream;
    if (!report->stream)
        report->stream = fopen(path, resumed ? "a+e" : "ae");
    if (!report->stream || fstat(fileno(report->stream), &report->file))
        return cannot_write(report, problem);
    for (const struct report *other = reports->at; other < report; other++) {
        if (other->file.st_dev != report->file.st_dev || other->file.st_ino != report->file.st_ino)
            continue;
        if (!other->paused)
            return FAIL(problem, "--report names %s twice", path);
        fclose(report->stream);
        json_decref(report->memory);
        reports->count--;
        return true;
    }
    return !S_ISREG(report->file.st_mode) || !flock(fileno(report->stream), LOCK_EX | LOCK_NB) ||
           errno != EWOULDBLOCK || FAIL(problem, "another run is writing %s", path);
}

static bool cut(const struct report *report, off_t length)
{
    return !S_ISREG(report->file.st_mode) || !ftruncate(fileno(report->stream), length);
}

bool reports_open(const char *const paths[], int count, const char *resumed,
                  struct reports **reports, struct problem *problem)
{
    struct reports *all = *reports = zeroed(1, sizeof *all + ((size_t)count + 2) * sizeof *all->at);
    bool ok = !resumed || open_file(all, resumed, true, problem);
    for (int i = 0; ok && i < count; i++)
        ok = open_file(all, paths[i], false, problem);
    for (const struct report *report = all->at; report < all->at + all->count; report++)
        if (!ok && report->is_new)
            unlink(report->path);
        else if (ok && !report->paused && !cut(report, 0))
            return cannot_write(report, problem);
    all->at[all->count++] =
        (struct report){"the standard output", &console, stdout, .memory = json_object()};
    return ok;
}

void reports_drop_console(struct reports *reports)
{
    reports->at[reports->count - 1].paused = true;
}

/* The last record that is kept may lack its line break. */
bool reports_resume(struct reports *reports, off_t offset, struct problem *problem)
{
    struct report *report = reports->at;
    char last = 0;
    report->paused = false;
    return (cut(report, offset) && pread(fileno(report->stream), &last, 1, offset - 1) == 1 &&
            (last == '\n' || fputc('\n', report->stream) != EOF)) ||
           cannot_write(report, problem);
}

/* Until the end, the file holds a document of a run that never finished, which is what a killed
 * runner should leave. */
static bool add_to_document(struct report *report, const json_t *record)
{
    const struct document *document = report->format->document;
    const bool first = !report->started;
    if (first)
        report->state = document->start();
    report->started = true;
    document->add(report->state, record);
    if (!first || !S_ISREG(report->file.st_mode))
        return true;
    void *unfinished = document->start();
    document->add(unfinished, record);
    return document->finish(unfinished, report->stream);
}

static bool write_to(struct report *report, const json_t *record)
{
    if (report->format->write)
        report->format->write(report->stream, report->memory, record);
    return (report->format->write || add_to_document(report, record)) && !fflush(report->stream) &&
           !ferror(report->stream);
}

bool reports_write(struct reports *reports, json_t *record, struct problem *problem)
{
    bool ok = true;
    for (struct report *report = reports->at; report < reports->at + reports->count; report++)
        if (!report->paused && !write_to(report, must(record)))
            ok = cannot_write(report, problem);
    json_decref(record);
    return ok;
}

bool reports_close(struct reports *reports, struct problem *problem)
{
    bool ok = true;
    for (int i = 0; reports && i < reports->count; i++) {
        const struct report *report = &reports->at[i];
        if (report->format->end)
            report->format->end(report->stream, report->memory);
        if (report->started &&
            (!cut(report, 0) || !report->format->document->finish(report->state, report->stream) ||
             ferror(report->stream)))
            ok = cannot_write(report, problem);
        if (report->stream && report->stream != stdout && fclose(report->stream))
            ok = cannot_write(report, problem);
        json_decref(report->memory);
    }
    free(reports);
    return ok;
}
