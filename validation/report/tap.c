/* The Test Anything Protocol, version 13. A harness comes to the verdict of the exit status. */
#include <stdlib.h>

#include "validation/report/view.h"
#include "validation/support/memory.h"

/* Automake takes a directive from anywhere in the line, and loses it if a later # is escaped. */
static void print_without_hashes(FILE *stream, const char *text)
{
    char *copy = must(strdup(text));
    for (char *hash = copy; (hash = strchr(hash, '#'));)
        *hash = ' ';
    print_one_line(stream, copy);
    free(copy);
}

/* An xpass is a plain "ok": "ok # TODO" fails in Automake and passes in prove. */
static void write_case(FILE *stream, json_t *memory, const json_t *record)
{
    const enum status status = status_of(record);
    const char *flag = forbidding_flag(json_object_get(memory, "run"), status);
    const bool fails = flag || status_fails(status);
    fprintf(stream, "%s %lld - ", fails || status == STATUS_XFAIL ? "not ok" : "ok",
            count_up(memory, "number"));
    print_without_hashes(stream, text_field(record, "case"));
    if (!fails && !status_passes(status)) {
        fputs(status == STATUS_SKIP ? " # SKIP " : " # TODO ", stream);
        print_without_hashes(stream, text_field(record, "reason"));
    }
    fputc('\n', stream);
    if (!fails && status != STATUS_XPASS)
        return;
    fprintf(stream, "# status: %s%s%s\n", status_name(status), flag ? ", under " : "",
            flag ? flag : "");
    print_case_details(stream, "# ", record);
}

void tap_write(FILE *stream, json_t *memory, const json_t *record)
{
    if (field_is(record, "type", "run")) {
        json_object_set_new(memory, "run", json_deep_copy(record));
        fprintf(stream, "TAP version 13\n1..%lld\n", integer_field(record, "cases"));
        print_devices(stream, "# ", record);
        print_notes(stream, "# ", record);
    } else if (field_is(record, "type", "case")) {
        write_case(stream, memory, record);
    } else if (field_is(record, "type", "cause")) {
        fprintf(stream, "# cause %lld: ", count_up(memory, "causes"));
        print_cause_heading(stream, record);
        print_cause_details(stream, "#   ", record);
    } else if (field_is(record, "type", "summary")) {
        json_object_del(memory, "run");
        if (why_void(record))
            print_line(stream, "Bail out! %s", why_void(record));
    }
}

/* The plan does not show it if only the summary is missing. */
void tap_end(FILE *stream, const json_t *memory)
{
    if (json_object_get(memory, "run"))
        fputs("Bail out! the run did not finish\n", stream);
}
