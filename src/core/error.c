#include "src/core/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *tw_version(void)
{
    return PACKAGE_VERSION;
}

const char *tw_status_name(tw_status status)
{
    static const char *const names[] = {"ok",        "invalid",  "unsupported", "device failure",
                                        "no device", "no memory"};
    return (unsigned)status < TWI_COUNT(names) ? names[status] : "unknown";
}

void twi_set_error(tw_error *error, tw_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list args;
    va_start(args, format);
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
}

tw_status twi_in_context(tw_status status, const char *context, tw_error *error)
{
    if (status != TW_OK && error) {
        const tw_error cause = *error;
        twi_set_error(error, status, "%s: %s", context, cause.message);
    }
    return status;
}

void twi_append(char *text, size_t capacity, const char *format, ...)
{
    const size_t length = strlen(text);
    va_list args;
    va_start(args, format);
    vsnprintf(text + length, capacity - length, format, args);
    va_end(args);
}

static twi_text join(const int64_t numbers[], int count, const char *separator)
{
    twi_text text = {""};
    for (int i = 0; i < count; i++)
        twi_append(text.chars, sizeof text.chars, "%s%" PRId64, i ? separator : "", numbers[i]);
    return text;
}

twi_text twi_shape_text(const tw_desc *desc)
{
    return desc->rank ? join(desc->shape, desc->rank, "x") : (twi_text){"scalar"};
}

twi_text twi_strides_text(const tw_desc *desc)
{
    return desc->rank ? join(desc->strides, desc->rank, ",") : (twi_text){"none"};
}

twi_text twi_dtypes_text(uint64_t dtypes)
{
    twi_text text = {""};
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++) {
        if (!(dtypes & TW_DTYPE_BIT(dtype)))
            continue;
        const char *separator = dtypes >> (dtype + 1) ? ", " : " or ";
        twi_append(text.chars, sizeof text.chars, "%s%s", text.chars[0] ? separator : "",
                   tw_dtype_describe(dtype)->name);
    }
    return text;
}

tw_status twi_read_sized(void *ours, size_t our_size, const void *theirs, size_t first_size,
                         const char *name, tw_error *error)
{
    memset(ours, 0, our_size);
    if (!theirs)
        return TW_OK;
    const size_t size = *(const size_t *)theirs;
    if (size < first_size || size > our_size)
        return twi_invalid(error, "%s.size is %zu; set it to sizeof(%s), which is %zu in twinop %s",
                           name, size, name, our_size, tw_version());
    memcpy(ours, theirs, size);
    return TW_OK;
}
