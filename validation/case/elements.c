/* Lists of stored values, from and to text. */
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "validation/case/spelling.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"
#include "validation/support/path.h"

/* Hex without an exponent is the stored bits. A float's needs all its digits, since 0x1 could as
 * well mean one. */
static bool read_bits(const char *text, ref_type type, uint64_t *bits, struct problem *problem)
{
    char *end = NULL;
    errno = 0;
    *bits = strtoull(text, &end, 16);
    if (type->is_float && (*end || strlen(text) != 2 + 2 * type->bytes))
        return FAIL(problem,
                    "\"%.80s\" is neither all %zu hex digits of %s nor a hex float like 0x1.8p3",
                    text, 2 * type->bytes, type->name);
    const uint64_t most = type->storage == TW_BOOL ? 1 : ref_mask(type);
    return (!*end && !errno && *bits <= most) ||
           FAIL(problem, "\"%.80s\" is not the bits of one %s", text, type->name);
}

static double float_from(const char *text, ref_type type, char **end)
{
    return type->storage == TW_F32 ? strtof(text, end) : strtod(text, end);
}

bool read_element(const char *text, ref_type type, uint64_t *bits, struct problem *problem)
{
    const char *digits = text + strspn(text, "+-");
    if (!strncasecmp(digits, "0x", 2) && !strpbrk(text, "pP"))
        return digits == text
                   ? read_bits(text, type, bits, problem)
                   : FAIL(problem, "\"%.80s\": hex gives the stored bits, so it has no sign", text);
    if (type->storage == TW_BOOL && (!strcasecmp(text, "true") || !strcasecmp(text, "false"))) {
        *bits = !strcasecmp(text, "true");
        return true;
    }
    if (!type->is_float) {
        int64_t value = 0;
        const bool ok = read_integer(text, type->min, type->max, &value, problem);
        *bits = (uint64_t)value & ref_mask(type);
        return ok;
    }
    char *end = NULL;
    *bits = ref_encode(type, float_from(text, type, &end));
    if (end == text || *end)
        return FAIL(problem, "\"%.80s\" is not a number", text);
    return !isinf(ref_decode(type, *bits)) || isalpha((unsigned char)*digits) ||
           FAIL(problem, "%.80s is too large for %s; write inf if you mean it", text, type->name);
}

static bool read_list(const char *text, struct elements *elements, struct problem *problem)
{
    ref_type type = tw_dtype_describe(elements->dtype);
    elements->count = *text != 0;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        elements->count++;
    elements->shape = (struct shape){1, {elements->count}};
    elements->data = zeroed((size_t)elements->count, type->bytes);

    char *copy = must(strdup(text)), *rest = copy;
    bool ok = true;
    for (int64_t i = 0; ok && i < elements->count; i++) {
        char *item = strsep(&rest, ",");
        item += strspn(item, " \t\r\n");
        for (char *end = strchr(item, 0); end > item && isspace((unsigned char)end[-1]);)
            *--end = 0;
        uint64_t bits = 0;
        ok = read_element(item, type, &bits, problem);
        ref_store(type, elements->data, i, bits);
    }
    free(copy);
    return ok;
}

char *read_path(const char *encoded, const char *directory)
{
    struct text name;
    FILE *stream = text_open(&name);
    for (const char *at = encoded; *at; at++)
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            fputc((int)strtol((char[]){at[1], at[2], 0}, NULL, 16), stream);
            at += 2;
        } else {
            fputc(*at, stream);
        }
    char *path = path_within(directory, text_close(&name));
    free(name.chars);
    return path;
}

static bool read_file(struct elements *elements, struct problem *problem)
{
    struct npy_array array;
    if (!npy_read(elements->path, &array, problem))
        return false;
    elements->data = array.data;
    elements->count = tw_desc_elements(&array.desc);
    elements->shape.rank = array.desc.rank;
    memcpy(elements->shape.at, array.desc.shape, sizeof array.desc.shape);
    if (elements->dtype == TW_DTYPE_UNSET)
        elements->dtype = array.desc.dtype;
    const tw_dtype needed = npy_dtype_for(elements->dtype);
    return needed == array.desc.dtype ||
           FAIL(problem, "%s holds %s, but %s needs a file of %s; types are never converted",
                elements->path, tw_dtype_describe(array.desc.dtype)->name,
                tw_dtype_describe(elements->dtype)->name, tw_dtype_describe(needed)->name);
}

bool read_elements(const char *text, const char *directory, tw_dtype dtype,
                   struct elements *elements, struct problem *problem)
{
    *elements = (struct elements){.dtype = dtype};
    if (*text != '@' && strstr(text, ".npy"))
        return FAIL(problem, "a file is written with an @: \"@%.200s\"", text);
    if (*text != '@')
        return read_list(text, elements, problem);
    if (!text[1])
        return FAIL(problem, "the file's name is empty");
    elements->path = read_path(text + 1, directory);
    return read_file(elements, problem);
}

/* Models keep zero points in the quantized type, and NumPy's own integers have 64 bits. */
bool read_zeros(const char *text, const char *directory, struct elements *zeros,
                struct problem *problem)
{
    if (!read_elements(text, directory, *text == '@' ? TW_DTYPE_UNSET : TW_S32, zeros, problem))
        return false;
    ref_type type = tw_dtype_describe(zeros->dtype);
    if (type->is_float)
        return FAIL(problem, "%s holds %s, but zero points are integers", zeros->path, type->name);
    void *stored = zeros->data;
    int32_t *wide = zeros->data = zeroed((size_t)zeros->count, sizeof *wide);
    zeros->dtype = TW_S32;
    bool ok = true;
    for (int64_t i = 0; ok && i < zeros->count; i++) {
        const int64_t value = ref_integer(type, ref_load(type, stored, i));
        wide[i] = (int32_t)value;
        ok = wide[i] == value ||
             FAIL(problem, "%s holds %" PRId64 ", which no type has as a zero point", zeros->path,
                  value);
    }
    free(stored);
    return ok;
}

void elements_free(struct elements *elements)
{
    free(elements->data);
    free(elements->path);
    *elements = (struct elements){0};
}

bool is_unusual_nan(ref_type type, uint64_t bits)
{
    return type->is_float && isnan(ref_decode(type, bits)) && bits != ref_encode(type, NAN);
}

void print_element(FILE *stream, ref_type type, uint64_t bits)
{
    if (!type->is_float) {
        fprintf(stream, "%" PRId64, ref_integer(type, bits));
        return;
    }
    if (is_unusual_nan(type, bits)) {
        fprintf(stream, "0x%0*" PRIx64, 2 * (int)type->bytes, bits);
        return;
    }
    const double value = ref_decode(type, bits);
    char text[32];
    for (int digits = 1; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (ref_encode(type, float_from(text, type, NULL)) == bits)
            break;
    }
    /* The same digits again, but as 100 rather than 1e+02. */
    fprintf(stream, "%.9g", strtod(text, NULL));
}

void print_path(FILE *stream, const char *path)
{
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        fprintf(stream, isalnum(*at) || strchr("/._-+", *at) ? "%c" : "%%%02X", *at);
}

void print_elements(FILE *stream, const struct elements *elements)
{
    if (elements->path) {
        fputc('@', stream);
        print_path(stream, elements->path);
        return;
    }
    ref_type type = tw_dtype_describe(elements->dtype);
    for (int64_t i = 0; i < elements->count; i++) {
        if (i)
            fputc(',', stream);
        print_element(stream, type, ref_load(type, elements->data, i));
    }
}
