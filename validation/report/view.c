#include "validation/report/view.h"

#include <ctype.h>
#include <string.h>

static void print_span(FILE *stream, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        fputc(iscntrl((unsigned char)text[i]) ? ' ' : text[i], stream);
}

void print_one_line(FILE *stream, const char *text)
{
    print_span(stream, text, strlen(text));
}

void print_lines(FILE *stream, const char *indent, const char *label, const char *text)
{
    enum { MOST_LINES = 30 }; /* a compiler's log can have thousands */
    int count = 0;
    for (; *text; count++) {
        const size_t length = strcspn(text, "\n");
        if (count < MOST_LINES) {
            fprintf(stream, "%s%s", indent, label);
            print_span(stream, text, length);
            fputc('\n', stream);
        }
        text += length + (text[length] != 0);
    }
    if (count > MOST_LINES)
        fprintf(stream, "%s(%d of %d lines shown)\n", indent, MOST_LINES, count);
}

static void print_sizes(FILE *stream, const char *label, const json_t *sizes)
{
    for (size_t i = 0; i < json_array_size(sizes); i++)
        fprintf(stream, "%s%lld", i ? "x" : label, json_integer_value(json_array_get(sizes, i)));
}

void print_case_details(FILE *stream, const char *indent, const json_t *record)
{
    print_lines(stream, indent, "", text_field(record, "reason"));
    print_lines(stream, indent, "", text_field(record, "details"));
    print_lines(stream, indent, "variant: ", text_field(record, "variant"));
    const json_t *launches = json_object_get(record, "launches");
    for (size_t i = 0; i < json_array_size(launches); i++) {
        const json_t *launch = json_array_get(launches, i);
        fprintf(stream, "%slaunch: %s", indent, text_field(launch, "kernel"));
        print_sizes(stream, ", global ", json_object_get(launch, "global"));
        print_sizes(stream, ", local ", json_object_get(launch, "local"));
        print_lines(stream, "", ", ", text_field(launch, "build_options"));
    }
    print_lines(stream, indent, "from: ", text_field(record, "source"));
    print_lines(stream, indent, "again: ", text_field(record, "command"));
}
