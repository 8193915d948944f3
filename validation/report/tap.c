/* The Test Anything Protocol, version 13. A case line never holds a # or a line break. */
#include <string.h>

#include "validation/report/view.h"

void tap_write(FILE *stream, json_t *memory, const json_t *record)
{
    const char *type = text_field(record, "type"), *status = text_field(record, "status");
    if (!strcmp(type, "run")) {
        fprintf(stream, "TAP version 13\n1..%lld\n# device: ", integer_field(record, "cases"));
        print_one_line(stream, text_field(json_object_get(record, "device"), "name"));
        fputc('\n', stream);
    }
    if (strcmp(type, "case") != 0)
        return;
    const long long number = integer_field(memory, "number") + 1;
    json_object_set_new(memory, "number", json_integer(number));
    const bool skipped = !strcmp(status, "skip"), ok = skipped || !strcmp(status, "pass");
    fprintf(stream, "%s %lld - %s", ok ? "ok" : "not ok", number, text_field(record, "case"));
    if (skipped) {
        fputs(" # SKIP ", stream);
        print_one_line(stream, text_field(record, "reason"));
    }
    fputc('\n', stream);
    if (!ok)
        print_case_details(stream, "# ", record);
}
