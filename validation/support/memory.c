#include "validation/support/memory.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

void (*when_out_of_memory)(void);

/* exit flushes every stream, and so comes back to the text that could not grow. */
static bool ending;

void *must(void *allocation)
{
    if (!allocation) {
        ending = true;
        if (when_out_of_memory)
            when_out_of_memory();
        fputs("twinop: out of memory\n", stderr);
        exit(2);
    }
    return allocation;
}

static void *allocate_json(size_t size)
{
    return must(malloc(size));
}

/* Left to itself, Jansson would make a record without the field that it had no memory for. */
__attribute__((constructor)) static void guard_json(void)
{
    json_set_alloc_funcs(allocate_json, free);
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

static ssize_t text_write(void *user, const char *bytes, size_t count)
{
    struct text *text = user;
    if (ending)
        return 0;
    if (text->length + count >= text->capacity) {
        text->capacity = text->capacity * 2 + count;
        text->chars = resized(text->chars, text->capacity, 1);
    }
    memcpy(text->chars + text->length, bytes, count);
    text->length += count;
    text->chars[text->length] = 0;
    return (ssize_t)count;
}

/* open_memstream drops what it has no memory for, and sets no error. */
FILE *text_open(struct text *text)
{
    *text = (struct text){.chars = zeroed(1, 1), .capacity = 1};
    text->stream = must(fopencookie(text, "w", (cookie_io_functions_t){.write = text_write}));
    return text->stream;
}

char *text_close(struct text *text)
{
    fclose(text->stream);
    return text->chars;
}
