/* Small allocations, which end the command with status 2 if they fail, as Jansson's then do.
 * Tensors, which may well be too large, use malloc and say so. Everything here is released with
 * free. */
#ifndef VALIDATION_MEMORY_H
#define VALIDATION_MEMORY_H

#include <stdio.h>

#include "validation/support/problem.h"

/* Unless it is NULL, it is called first, and may end the process in another way. */
extern void (*when_out_of_memory)(void);

void *must(void *allocation) __attribute__((returns_nonnull));
void *zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *resized(void *array, size_t count, size_t size) __attribute__((returns_nonnull));
char *formatted(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

/* Text that is printed into memory. It must stay in place from text_open to text_close. */
struct text {
    char *chars;
    size_t length, capacity;
    FILE *stream;
};

FILE *text_open(struct text *text);
char *text_close(struct text *text);

#endif
