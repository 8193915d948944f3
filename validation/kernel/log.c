#include "validation/kernel/log.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void print_place(FILE *stream, const char *source, long wanted)
{
    static const char mark[] = "#line ";
    const char *file = "\"<kernel>\"";
    long line = 1;
    for (long passed = 1; *source && passed < wanted; passed++, line++) {
        char *name = NULL;
        const long next =
            strncmp(source, mark, strlen(mark)) ? 0 : strtol(source + strlen(mark), &name, 10);
        if (next > 0 && !strncmp(name, " \"", 2)) {
            file = name + 1;
            line = next - 1;
        }
        source += strcspn(source, "\n");
        source += *source != 0;
    }
    for (file++; *file && !strchr("\"\n", *file); file++) {
        file += *file == '\\' && file[1];
        fputc(*file, stream);
    }
    fprintf(stream, ":%ld", line);
}

void print_build_log(FILE *stream, const char *log, const char *source)
{
    const char *name =
        strstr(log, "<kernel>:") || strstr(source, "input.cl\"") ? "<kernel>:" : "input.cl:";
    for (const char *found = NULL;
         (found = strstr(log, name)) && isdigit((unsigned char)found[strlen(name)]);) {
        char *end = NULL;
        fwrite(log, 1, (size_t)(found - log), stream);
        print_place(stream, source, strtol(found + strlen(name), &end, 10));
        log = end;
    }
    fputs(log, stream);
}
