/* Making errors, and the pieces of their messages. */
#ifndef TWI_ERROR_H
#define TWI_ERROR_H

#include <twinop/tensor.h>

void twi_set_error(tw_error *error, tw_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Macros, so that the compiler and the analyser see which status comes back. */
#define twi_fail(error, status, ...) (twi_set_error(error, status, __VA_ARGS__), status)
#define twi_invalid(error, ...) twi_fail(error, TW_INVALID, __VA_ARGS__)
#define twi_unsupported(error, ...) twi_fail(error, TW_UNSUPPORTED, __VA_ARGS__)
#define twi_no_memory(error) twi_fail(error, TW_NO_MEMORY, "out of host memory")

/* Puts "context: " before the message of a failure. Returns `status`. */
tw_status twi_in_context(tw_status status, const char *context, tw_error *error);

/* Returns from the caller on failure. For functions with nothing to clean up. */
#define TWI_TRY(call)                   \
    do {                                \
        const tw_status tried = (call); \
        if (tried != TW_OK)             \
            return tried;               \
    } while (0)

/* Short text by value, so that it can be made inside an argument list. */
typedef struct twi_text {
    char chars[192];
} twi_text;

void twi_append(char *text, size_t capacity, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

twi_text twi_shape_text(const tw_desc *desc);
twi_text twi_strides_text(const tw_desc *desc);
twi_text twi_dtypes_text(uint64_t dtypes);

/* Copies a caller's struct that starts with its size over a zeroed one of ours. NULL leaves ours
 * zeroed. `first_size` is what the struct measured in its first release. */
tw_status twi_read_sized(void *ours, size_t our_size, const void *theirs, size_t first_size,
                         const char *name, tw_error *error);

/* The size of a struct up to the end of one of its fields. */
#define TWI_SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

#define TWI_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#endif
