/* What a run has of the user's own, in words. */
#include <stdlib.h>

#include "validation/report/view.h"
#include "validation/support/memory.h"

enum { MANY_BUILDS = 16 };

void print_notes(FILE *stream, const char *indent, const json_t *run)
{
    const json_t *kernels = json_object_get(run, "kernels");
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        const json_t *kernel = json_array_get(kernels, i);
        const long long cases = integer_field(kernel, "cases");
        print_line(stream, "%skernel: %s (%s), %lld case%s", indent, text_field(kernel, "source"),
                   text_field(kernel, "dataset"), cases, plural(cases));
        if (integer_field(kernel, "builds") > MANY_BUILDS)
            print_line(stream,
                       "%s  its options need %lld builds; with sizes as arguments, it would be "
                       "done much sooner",
                       indent, integer_field(kernel, "builds"));
        print_reasons(stream, indent, "  left out", json_object_get(kernel, "left_out"));
        const json_t *untried = json_object_get(kernel, "untried");
        for (size_t k = 0; k < json_array_size(untried); k++)
            if (json_is_string(json_array_get(untried, k)))
                print_line(stream, "%s  UNTRIED: it is listed, but no case has %s", indent,
                           json_string_value(json_array_get(untried, k)));
    }
    const char *text = NULL;
    json_t *count = NULL;
    json_object_foreach (json_object_get(run, "tolerances"), text, count)
        print_line(stream, "%sthe dataset's own tolerance, not twinop's, judges %lld case%s: %s",
                   indent, integer_of(count), plural(integer_of(count)), text);
}

char *notes_text(const json_t *run)
{
    struct text text;
    print_notes(text_open(&text), "", run);
    return text_close(&text);
}
