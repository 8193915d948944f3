#include "validation/html/failure.h"

#include <stdlib.h>

#include "validation/html/markup.h"
#include "validation/support/memory.h"

enum { MOST_OTHERS = 8 };

enum { MOST_LAUNCHES = 8, MOST_CONDITIONS = 12, MOST_OPS = 20 };

/* `before` and `after` go around each. */
static void put_texts(FILE *stream, const json_t *texts, size_t most, const char *before,
                      const char *after)
{
    const size_t count = json_array_size(texts);
    for (size_t i = 0; i < count && i < most; i++) {
        const char *text = json_string_value(json_array_get(texts, i));
        put_between(stream, before, text ? text : "", NAME_BYTES, after);
    }
    if (count > most)
        fprintf(stream, "%sand %zu more%s", before, count - most, after);
}

static void put_row(FILE *stream, const char *label, const char *style, const char *text)
{
    if (!*text)
        return;
    fprintf(stream, "<dt>%s<dd><pre class=%s>\n", label, style);
    put_text(stream, text, BLOCK_BYTES);
    fputs("</pre>", stream);
}

static void put_sizes(FILE *stream, const char *label, const json_t *sizes)
{
    for (size_t i = 0; i < json_array_size(sizes) && i < 3; i++)
        fprintf(stream, "%s%lld", i ? "×" : label, integer_of(json_array_get(sizes, i)));
}

static void put_launches(FILE *stream, const json_t *record)
{
    const json_t *launches = json_object_get(record, "launches");
    const size_t count = json_array_size(launches);
    if (!count)
        put_row(stream, "options", "plain", text_field(record, "build_options"));
    for (size_t i = 0; i < count && i < MOST_LAUNCHES; i++) {
        const json_t *launch = json_array_get(launches, i);
        fputs("<dt>launch<dd><pre class=plain>\n", stream);
        put_text(stream, text_field(launch, "kernel"), NAME_BYTES);
        put_sizes(stream, ", global ", json_object_get(launch, "global"));
        put_sizes(stream, ", local ", json_object_get(launch, "local"));
        put_between(stream, "\n", text_field(launch, "build_options"), LINE_BYTES, "");
        fputs("</pre>", stream);
    }
    if (count > MOST_LAUNCHES)
        fprintf(stream, "<dt>launch<dd>and %zu more", count - MOST_LAUNCHES);
}

/* The rows of a description list. */
static void put_evidence(FILE *stream, const json_t *record)
{
    const json_t *map = json_object_get(record, "map");
    put_row(stream, "details", "log", text_field(record, "details"));
    if (map) {
        fputs("<dt>where<dd>", stream);
        put_picture(stream, map);
    }
    put_row(stream, "signal", "plain", text_field(record, "signal"));
    put_row(stream, "output", "log", text_field(record, "output"));
    put_row(stream, "device", "plain", text_field(record, "device"));
    put_row(stream, "variant", "plain", text_field(record, "variant"));
    put_launches(stream, record);
    const json_t *also = json_object_get(record, "also");
    for (size_t i = 0; i < json_array_size(also) && i < MOST_OTHERS; i++) {
        const json_t *other = json_array_get(also, i);
        char *text =
            formatted("%s%s%s", text_field(other, "variant"),
                      *text_field(other, "variant") ? ": " : "", text_field(other, "reason"));
        put_row(stream, "also", "plain", text);
        free(text);
    }
    put_row(stream, "from", "plain", text_field(record, "source"));
}

static void put_headline(FILE *stream, const json_t *record)
{
    put_status(stream, status_of(record));
    put_between(stream, " <bdi>", text_field(record, "reason"), LINE_BYTES, "</bdi>");
}

void put_failure(FILE *stream, const json_t *record)
{
    fputs("<summary>", stream);
    put_headline(stream, record);
    put_between(stream, " <code>", text_field(record, "case"), LINE_BYTES, "</code>");
    fputs("</summary><dl>", stream);
    put_row(stream, "run again", "command", text_field(record, "command"));
    put_evidence(stream, record);
    fputs("</dl>", stream);
}

void put_failure_briefly(FILE *stream, const json_t *record)
{
    const char *command = text_field(record, "command");
    fputs("<p>", stream);
    put_headline(stream, record);
    put_between(stream, "<pre class=command>\n", *command ? command : text_field(record, "case"),
                LINE_BYTES, "</pre>");
}

static void put_conditions(FILE *stream, const json_t *cause)
{
    const json_t *only = json_object_get(cause, "only");
    const int64_t passing = integer_field(cause, "passing");
    fputs("<dt>operators<dd class=words>", stream);
    put_texts(stream, json_object_get(cause, "ops"), MOST_OPS, "<code>", "</code> ");
    if (!json_array_size(only) && passing <= 0)
        return;
    fputs("<dt>when<dd><ul>", stream);
    put_texts(stream, only, MOST_CONDITIONS, "<li><strong>", "</strong>");
    if (passing > 0) {
        fputs(json_array_size(only) ? "<li>" : "<li>no condition was found, and ", stream);
        put_counted(stream, passing, "such case");
        fputs(" passed", stream);
    }
    fputs("</ul>", stream);
}

void put_cause(FILE *stream, const json_t *record)
{
    const json_t *shrunk = json_object_get(record, "shrunk");
    const json_t *example = json_object_get(record, "example");
    const json_t *shown = json_is_object(shrunk) ? shrunk : example;
    fputs("<article class=cause><h4>", stream);
    put_status_count(stream, status_of(record), integer_field(record, "count"));
    put_between(stream, "<bdi>", text_field(record, "symptom"), LINE_BYTES, "</bdi>");
    fputs("</h4><dl>", stream);
    put_conditions(stream, record);
    put_row(stream,
            shown != shrunk                                  ? "example"
            : json_is_true(json_object_get(shrunk, "least")) ? "least case"
                                                             : "smaller case",
            "plain", text_field(shown, "case"));
    put_row(stream, "reason", "plain", text_field(shown, "reason"));
    put_row(stream, "run again", "command", text_field(shown, "command"));
    put_row(stream, "reproducer", "command", text_field(record, "repro"));
    fputs("</dl><details><summary>What went wrong in it</summary><dl>", stream);
    put_evidence(stream, shown);
    fputs("</dl></details>", stream);
    if (shown == shrunk && json_is_object(example)) {
        fputs("<details><summary>The case that it was shrunk from</summary><dl>", stream);
        put_row(stream, "case", "plain", text_field(example, "case"));
        put_row(stream, "reason", "plain", text_field(example, "reason"));
        put_row(stream, "run again", "command", text_field(example, "command"));
        put_evidence(stream, example);
        fputs("</dl></details>", stream);
    }
    fputs("</article>\n", stream);
}
