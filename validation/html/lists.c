/* The sections that are plain lists. */
#include "validation/html/page.h"

enum { MOST_REASONS = 100, MOST_EXAMPLES = 5, MOST_CASES = 100 };

const char *const change_names[CHANGES] = {"broke",   "mended", "differs", "skipped", "added",
                                           "dropped", "slower", "faster",  "changed"};

void put_case_cell(FILE *stream, const json_t *record)
{
    fputs("<td class=case>", stream);
    put_text(stream, text_field(record, "case"), LINE_BYTES);
}

void put_text_cell(FILE *stream, const json_t *record, const char *key)
{
    fputs("<td>", stream);
    put_text(stream, text_field(record, key), LINE_BYTES);
}

static void add_reason(struct reasons *reasons, const json_t *record)
{
    const int number = names_number(&reasons->names, text_field(record, "reason"), MOST_REASONS);
    FILE *stream = listing_add(&reasons->examples[number], MOST_EXAMPLES);
    if (!stream)
        return;
    const char *command = text_field(record, "command");
    put_between(stream, "<p>", text_field(record, "failure"), LINE_BYTES, "</p>");
    put_between(stream, "<pre class=command>\n", *command ? command : text_field(record, "case"),
                LINE_BYTES, "</pre>");
}

void list_case(struct run *run, const json_t *record)
{
    const enum status status = status_of(record);
    if (status == STATUS_XFAIL || status == STATUS_SKIP)
        add_reason(status == STATUS_SKIP ? &run->skips : &run->known, record);
    if (status == STATUS_XPASS && listing_add(&run->xpasses, MOST_CASES)) {
        fputs("<tr>", run->xpasses.text.stream);
        put_case_cell(run->xpasses.text.stream, record);
        put_text_cell(run->xpasses.text.stream, record, "reason");
    }
    if (json_is_true(json_object_get(record, "weak")) && listing_add(&run->weak, MOST_CASES)) {
        fputs("<tr>", run->weak.text.stream);
        put_case_cell(run->weak.text.stream, record);
    }
    if (json_object_get(record, "seconds"))
        list_timing(run, record);
}

static bool is_change_of_speed(int kind)
{
    return !strcmp(change_names[kind], "slower") || !strcmp(change_names[kind], "faster");
}

void list_change(struct run *run, const json_t *record)
{
    int kind = 0;
    while (kind < CHANGES - 1 && !field_is(record, "change", change_names[kind]))
        kind++;
    FILE *stream = listing_add(&run->changes[kind], MOST_CASES);
    if (!stream)
        return;
    fputs("<tr>", stream);
    if (is_change_of_speed(kind)) {
        put_change_of_speed(stream, record);
    } else {
        put_text_cell(stream, record, "was");
        put_text_cell(stream, record, "now");
    }
    put_case_cell(stream, record);
}

void put_table(FILE *stream, const struct listing *listing, const char *columns)
{
    if (!listing->count)
        return;
    open_table(stream, columns);
    listing_put(stream, listing);
    close_table(stream);
    put_left_out(stream, listing->left_out, "case");
}

static void put_reasons(FILE *stream, const struct reasons *reasons, enum status status)
{
    for (int i = 0; i <= MOST_NAMES; i++) {
        const struct listing *examples = &reasons->examples[i];
        if (!examples->count)
            continue;
        fputs("<details class=reason><summary>", stream);
        put_status_count(stream, status, examples->count);
        fprintf(stream, "<bdi>%s</bdi></summary>",
                i == OTHER_NAME ? "for other reasons" : reasons->names.markup[i]);
        listing_put(stream, examples);
        put_left_out(stream, examples->left_out, "case");
        fputs("</details>\n", stream);
    }
}

void put_causes(FILE *stream, const struct run *run)
{
    listing_put(stream, &run->causes);
    put_left_out(stream, run->causes.left_out, "cause");
}

void put_known(FILE *stream, const struct run *run)
{
    put_reasons(stream, &run->known, STATUS_XFAIL);
}

void put_skips(FILE *stream, const struct run *run)
{
    put_reasons(stream, &run->skips, STATUS_SKIP);
}

void put_xpasses(FILE *stream, const struct run *run)
{
    put_table(stream, &run->xpasses, "passed, though the baseline has it fail|reason");
}

void put_weak(FILE *stream, const struct run *run)
{
    put_table(stream, &run->weak, "a constant output would pass, though the true one varies");
}

void put_changes(FILE *stream, const struct run *run)
{
    for (int kind = 0; kind < CHANGES; kind++) {
        if (!run->changes[kind].count)
            continue;
        fprintf(stream, "<details class=reason%s><summary><strong>",
                kind && !is_change_of_speed(kind) ? "" : " open");
        put_count(stream, run->changes[kind].count);
        fprintf(stream, " %s</strong></summary>", change_names[kind]);
        put_table(stream, &run->changes[kind],
                  is_change_of_speed(kind) ? "was, µs|now, µs|of its old time|case"
                                           : "was|now|case");
        fputs("</details>\n", stream);
    }
}
