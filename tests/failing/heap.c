/* An allocator that fails in turn. It gets what libc, libyaml and Jansson ask on our behalf too. */
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "tests/failing/turns.h"

UNCHECKED static bool refuses(const char *name)
{
    if (!watching)
        return false;
    turns->allocations++;
    if (!fails_now(HEAP, name))
        return false;
    errno = ENOMEM;
    return true;
}

UNCHECKED static void *counted(void *block, int change)
{
    if (block && watching)
        turns->blocks += change;
    return block;
}

EXPORTED UNCHECKED void *malloc(size_t size)
{
    FIND_NEXT(malloc);
    return refuses(__func__) ? NULL : counted(next(size), 1);
}

EXPORTED UNCHECKED void *calloc(size_t count, size_t size)
{
    FIND_NEXT(calloc);
    return refuses(__func__) ? NULL : counted(next(count, size), 1);
}

EXPORTED UNCHECKED void *realloc(void *block, size_t size)
{
    FIND_NEXT(realloc);
    return refuses(__func__) ? NULL : counted(next(block, size), !block);
}

/* dlsym frees its latest error, which a sanitizer's start leaves behind. */
EXPORTED UNCHECKED void free(void *block)
{
    static _Thread_local volatile bool finding;
    if (finding)
        return;
    finding = true;
    FIND_NEXT(free);
    finding = false;
    next(counted(block, -1));
}

/* glibc allocates nothing for the locale "C", but another libc may. */
EXPORTED locale_t newlocale(int categories, const char *name, locale_t base)
{
    FIND_NEXT(newlocale);
    return refuses(__func__) ? (locale_t)0 : next(categories, name, base);
}

/* A sanitizer's own versions of these three would go around the ones above. */
EXPORTED void *reallocarray(void *block, size_t count, size_t size)
{
    return __builtin_mul_overflow(count, size, &size) ? NULL : realloc(block, size);
}

static char *copy_of(const char *text, size_t length)
{
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

EXPORTED char *strndup(const char *text, size_t most)
{
    return copy_of(text, strnlen(text, most));
}

EXPORTED char *strdup(const char *text)
{
    return copy_of(text, strlen(text));
}
