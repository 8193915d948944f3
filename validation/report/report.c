#include "validation/report/report.h"

#include <errno.h>
#include <stdio_ext.h>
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
    bool failed; /* it has said so, and takes no more records */
    json_t *memory;
    json_t *first; /* the record that its document started with */
    void *state;   /* of that document */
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

/* The write that is under way, and the length of its file before it. */
static const struct report *writing;
static off_t length_before;

/* Leaves no half record, nor half a document, which may show a verdict without its grounds. */
static void take_back(void)
{
    if (!S_ISREG(writing->file.st_mode))
        return;
    __fpurge(writing->stream);
    clearerr(writing->stream);
    cut(writing, length_before);
}

static void begin_write(const struct report *report)
{
    writing = report;
    length_before = S_ISREG(report->file.st_mode) ? lseek(fileno(report->stream), 0, SEEK_END) : 0;
    when_out_of_memory = take_back;
}

static bool end_write(bool written, struct problem *problem)
{
    const bool ok = (written && !fflush(writing->stream) && !ferror(writing->stream)) ||
                    cannot_write(writing, problem);
    if (!ok)
        take_back();
    when_out_of_memory = NULL;
    return ok;
}

/* Until the end, the file holds a document of a run that never finished, which is what a killed
 * runner or a full disk should leave. */
static bool write_unfinished(const struct report *report)
{
    const struct document *document = report->format->document;
    if (!S_ISREG(report->file.st_mode))
        return true;
    void *unfinished = document->start();
    document->add(unfinished, report->first);
    return document->finish(unfinished, report->stream);
}

static bool add_to_document(struct report *report, json_t *record)
{
    const struct document *document = report->format->document;
    const bool first = !report->first;
    if (first) {
        report->state = document->start();
        report->first = json_incref(record);
    }
    document->add(report->state, record);
    return !first || write_unfinished(report);
}

static bool write_to(struct report *report, json_t *record, struct problem *problem)
{
    begin_write(report);
    if (report->format->write)
        report->format->write(report->stream, report->memory, record);
    return end_write(report->format->write || add_to_document(report, record), problem);
}

bool reports_write(struct reports *reports, json_t *record, struct problem *problem)
{
    bool ok = true;
    for (struct report *report = reports->at; report < reports->at + reports->count; report++) {
        if (!report->paused && !report->failed)
            report->failed = !write_to(report, must(record), problem);
        ok &= !report->failed;
    }
    json_decref(record);
    return ok;
}

static bool end_lines(const struct report *report, struct problem *problem)
{
    begin_write(report);
    report->format->end(report->stream, report->memory);
    return end_write(true, problem);
}

static bool end_document(const struct report *report, struct problem *problem)
{
    const bool emptied = cut(report, 0) || cannot_write(report, problem);
    begin_write(report);
    if (end_write(report->format->document->finish(report->state, report->stream), problem))
        return emptied;
    struct problem again;
    begin_write(report);
    end_write(write_unfinished(report), &again);
    return false;
}

bool reports_close(struct reports *reports, struct problem *problem)
{
    bool ok = true;
    for (int i = 0; reports && i < reports->count; i++) {
        const struct report *report = &reports->at[i];
        if (report->stream && report->format->end)
            ok &= end_lines(report, problem);
        if (report->first)
            ok &= end_document(report, problem);
        if (report->stream && report->stream != stdout && fclose(report->stream))
            ok = cannot_write(report, problem);
        json_decref(report->memory);
        json_decref(report->first);
    }
    free(reports);
    return ok;
}
