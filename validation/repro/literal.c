#include "validation/repro/literal.h"

#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 400, LINE_CHARS = 92, LEAST_ROW = 3 };

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~';
}

/* An octal escape ends after three digits; a hex one would swallow what follows. */
static void print_bytes(FILE *stream, const char *text, size_t length)
{
    fputc('"', stream);
    for (size_t i = 0; i < length; i++) {
        const char c = text[i];
        if (c == '\n')
            fputs("\\n", stream);
        else if (c == '"' || c == '\\' || (c == '?' && i && text[i - 1] == '?'))
            fprintf(stream, "\\%c", c);
        else if (is_plain(c))
            fputc(c, stream);
        else
            fprintf(stream, "\\%03o", (unsigned char)c);
    }
    fputc('"', stream);
}

void print_string(FILE *stream, const char *text)
{
    print_bytes(stream, text, strlen(text));
}

void print_pieces(FILE *stream, const char *text)
{
    do {
        const size_t most = strnlen(text, PIECE_BYTES);
        const char *newline = memchr(text, '\n', most);
        const size_t length = newline ? (size_t)(newline + 1 - text) : most;
        print_bytes(stream, text, length);
        text += length;
        fputs(*text ? ",\n    " : "", stream);
    } while (*text);
}

/* The second character of a trigraph or of a comment's mark gets a backslash, and a backslash that
 * would join two lines is written in hex. */
void print_comment(FILE *stream, const char *indent, const char *text)
{
    do {
        const size_t length = strcspn(text, "\n");
        fprintf(stream, " *%s%s", length ? " " : "", length ? indent : "");
        for (size_t i = 0; i < length; i++) {
            const char c = text[i], pair[] = {text[i - (i > 0)], c, 0};
            if (i && (!strcmp(pair, "*/") || !strcmp(pair, "/*") || !strcmp(pair, "??")))
                fputc('\\', stream);
            if (is_plain(c) && (c != '\\' || i + 1 + strspn(text + i + 1, " ") < length))
                fputc(c, stream);
            else
                fprintf(stream, "\\x%02x", (unsigned char)c);
        }
        fputc('\n', stream);
        text += length + (text[length] != 0);
    } while (*text);
}

const char *spell_value(char text[VALUE_CHARS], ref_type type, uint64_t bits)
{
    const double value = ref_decode(type, bits);
    if (!type->is_float)
        snprintf(text, VALUE_CHARS, "%" PRId64, ref_integer(type, bits));
    else if (isnan(value))
        snprintf(text, VALUE_CHARS, "0x%" PRIx64, bits);
    else
        for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
            snprintf(text, VALUE_CHARS, "%.*g", digits, value);
            if (strtof(text, NULL) == value)
                break;
        }
    return text;
}

void print_type(FILE *stream, ref_type type)
{
    const tw_dtype storage = type->storage == TW_BOOL ? TW_U8 : type->storage;
    for (const char *at = tw_dtype_describe(storage)->name; *at; at++)
        fputc(toupper(*at), stream);
}

void word_list_add(struct word_list *list, const char *word)
{
    const bool breaks = list->column + strlen(word) > LINE_CHARS ||
                        (list->row >= LEAST_ROW && list->count % list->row == 0);
    fputs(!list->count ? "\"" : breaks ? "\",\n    \"" : " ", list->stream);
    fputs(word, list->stream);
    list->column = (breaks ? 0 : list->column) + strlen(word) + 1;
    list->count++;
}

void word_list_end(struct word_list *list)
{
    fputs(list->count ? "\"" : "\"\"", list->stream);
}

void print_values(FILE *stream, ref_type type, const void *values, int64_t count, int64_t row)
{
    struct word_list list = {stream, .row = row};
    char text[VALUE_CHARS];
    for (int64_t i = 0; i < count; i++)
        word_list_add(&list, spell_value(text, type, ref_load(type, values, i)));
    word_list_end(&list);
}
