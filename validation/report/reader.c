#include "validation/report/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "validation/report/report.h"
#include "validation/support/input.h"
#include "validation/support/memory.h"

static json_t *fail_here(struct reader *reader, struct problem *problem)
{
    reader->failed = true;
    problem_prefix(problem, "%s:%" PRId64, reader->path, reader->line);
    return NULL;
}

/* Without its line break, which `whole` tells of. It stops one byte past the limit. */
static size_t read_line(struct reader *reader, bool *whole)
{
    size_t length = 0;
    int byte = 0;
    while (length <= MAX_RECORD_BYTES && (byte = getc_unlocked(reader->stream)) != EOF &&
           byte != '\n') {
        reader->text[length++] = (char)byte;
        if (length == reader->room)
            reader->text = resized(reader->text, reader->room *= 2, 1);
    }
    reader->text[length] = 0;
    reader->line++;
    *whole = byte == '\n';
    return length;
}

static json_t *read_record(struct reader *reader, struct problem *problem)
{
    static const char byte_order_mark[] = "\ufeff";
    bool whole = false;
    size_t length = 0, start = 0;
    do {
        length = read_line(reader, &whole);
        start = strncmp(reader->text, byte_order_mark, 3) ? 0 : 3;
    } while (whole && start + strspn(reader->text + start, " \t\r") == length);
    json_error_t error = {.text = "it has zero bytes, as after a crash or in UTF-16"};
    json_t *record =
        strlen(reader->text) == length ? json_loads(reader->text + start, 0, &error) : NULL;
    if (json_is_object(record)) {
        reader->offset = ftello(reader->stream);
        reader->latest = reader->text + start;
        return record;
    }
    if (ferror(reader->stream))
        problem_set(problem, "cannot read it: %s", strerror(errno));
    else if (length > MAX_RECORD_BYTES)
        problem_set(problem, "a record may have %d bytes", MAX_RECORD_BYTES);
    else if (!whole && !record && (reader->run || start == length))
        return NULL;
    else
        problem_set(problem,
                    "this is no record of a .jsonl report: %s (each is one JSON object, and ends "
                    "with a line feed)",
                    record ? "it is not an object" : error.text);
    json_decref(record);
    return fail_here(reader, problem);
}

static bool check_run(struct reader *reader, bool of_mutants, struct problem *problem)
{
    const json_t *run = reader->run;
    if (!run)
        return FAIL(problem, "it is empty, and a .jsonl report starts with a run record");
    if (!field_is(run, "type", "run"))
        return FAIL(problem, "a .jsonl report starts with a run record, and this file does not");
    if (!integer_field(run, "format"))
        return FAIL(problem, "the run record's format is missing, or is not a number");
    if (integer_field(run, "format") != REPORT_FORMAT)
        return FAIL(problem, "its format is %lld; this twinop reads format %d",
                    integer_field(run, "format"), REPORT_FORMAT);
    if (of_mutants)
        return json_object_get(run, "mutants") ||
               FAIL(problem, "it is no report of `twinop mutate`");
    if (json_object_get(run, "mutants"))
        return FAIL(problem, "it is a report of `twinop mutate`, and holds no cases");
    char *slash = NULL;
    reader->shard = strtoll(text_field(run, "shard"), &slash, 10);
    reader->shards = *slash == '/' ? strtoll(slash + 1, NULL, 10) : 0;
    const int64_t selected = integer_field(run, "selected");
    return (reader->shard >= 1 && reader->shard <= reader->shards && reader->shards <= INT32_MAX &&
            selected >= 0 && selected <= INT32_MAX &&
            integer_field(run, "cases") ==
                (selected + reader->shards - reader->shard) / reader->shards) ||
           FAIL(problem, "the run record's shard, selected and cases do not agree");
}

static bool open_report(struct reader *reader, const char *path, bool of_mutants,
                        struct problem *problem)
{
    *reader = (struct reader){path, .stream = input_open(path, problem)};
    if (!reader->stream) {
        const struct problem reason = *problem;
        return FAIL(problem, "cannot read %s", reason.text);
    }
    reader->text = resized(NULL, reader->room = BUFSIZ, 1);
    reader->run = read_record(reader, problem);
    if (!reader->failed && !check_run(reader, of_mutants, problem))
        fail_here(reader, problem);
    return !reader->failed;
}

bool reader_open(struct reader *reader, const char *path, struct problem *problem)
{
    return open_report(reader, path, false, problem);
}

bool reader_open_mutants(struct reader *reader, const char *path, struct problem *problem)
{
    return open_report(reader, path, true, problem);
}

static bool check_case(struct reader *reader, const json_t *record, struct problem *problem)
{
    const int64_t due = reader->cases * reader->shards + reader->shard - 1;
    if (reader->cases++ == integer_field(reader->run, "cases"))
        return FAIL(problem, "there are more cases than the run record says");
    if (!*text_field(record, "case") || !*text_field(record, "status"))
        return FAIL(problem, "a case record needs a case and a status");
    return integer_field(record, "index") == due ||
           FAIL(problem, "case %lld stands where case %" PRId64 " should",
                integer_field(record, "index"), due);
}

static bool check_record(struct reader *reader, json_t *record, struct problem *problem)
{
    if (field_is(record, "type", "run"))
        return FAIL(problem, "a second run starts here; keep each run and shard in its own file");
    if (field_is(record, "type", "case"))
        return check_case(reader, record, problem);
    if (!field_is(record, "type", "summary"))
        return true;
    if (reader->summary || reader->cases != integer_field(reader->run, "cases"))
        return FAIL(problem, "a summary is out of place after %" PRId64 " of %lld cases",
                    reader->cases, integer_field(reader->run, "cases"));
    reader->summary = json_incref(record);
    return true;
}

json_t *reader_next(struct reader *reader, struct problem *problem)
{
    json_t *record = reader->failed ? NULL : read_record(reader, problem);
    if (!record || check_record(reader, record, problem))
        return record;
    json_decref(record);
    return fail_here(reader, problem);
}

void reader_close(struct reader *reader)
{
    if (reader->stream)
        fclose(reader->stream);
    free(reader->text);
    json_decref(reader->run);
    json_decref(reader->summary);
    *reader = (struct reader){0};
}
