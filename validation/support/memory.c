#include "validation/support/memory.h"

#include <stdarg.h>
#include <stdlib.h>

void *must(void *allocation)
{
    if (!allocation) {
        fputs("twinop: out of memory\n", stderr);
        exit(2);
    }
    return allocation;
}

void *zeroed(size_t count, size_t size)
{
    return must(calloc(count ? count : 1, size));
}

void *resized(void *array, size_t count, size_t size)
{
    return must(reallocarray(array, count ? count : 1, size));
}

char *formatted(const char *format, ...)
{
    char *text = NULL;
    va_list args;
    va_start(args, format);
    const int length = vasprintf(&text, format, args);
    va_end(args);
    return must(length < 0 ? NULL : text);
}

FILE *text_open(struct text *text)
{
    text->stream = must(open_memstream(&text->chars, &text->length));
    return text->stream;
}

char *text_close(struct text *text)
{
    return must(fclose(text->stream) ? NULL : text->chars);
}
