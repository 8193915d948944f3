#include "validation/html/markup.h"

#include <inttypes.h>
#include <math.h>

#include "validation/report/view.h"

/* Jansson holds only valid UTF-8. */
static uint32_t decode(const char *text, int *length)
{
    const unsigned char first = (unsigned char)*text;
    *length = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    uint32_t code = *length == 1 ? first : first & (0x7f >> *length);
    for (int i = 1; i < *length; i++)
        code = code << 6 | (text[i] & 0x3f);
    return code;
}

static bool is_unseen(uint32_t code)
{
    static const uint32_t ranges[][2] = {{0, 8},           {0xb, 0x1f},      {0x7f, 0x9f},
                                         {0x61c, 0x61c},   {0x200b, 0x200f}, {0x2028, 0x202e},
                                         {0x2060, 0x2069}, {0xfeff, 0xfeff}, {0xfffe, 0xffff}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && code >= ranges[i][0]; i++)
        if (code <= ranges[i][1])
            return true;
    return false;
}

static size_t put_character(FILE *stream, const char *text, uint32_t code, int length)
{
    if (is_unseen(code))
        return (size_t)fprintf(stream, "[U+%04" PRIX32 "]", code);
    if (code == '<' || code == '>' || code == '&')
        return (size_t)fprintf(stream, "&%s;", code == '<' ? "lt" : code == '>' ? "gt" : "amp");
    return fwrite(text, 1, (size_t)length, stream);
}

void put_text(FILE *stream, const char *text, size_t most)
{
    int length = 0;
    for (size_t written = 0; *text && written < most; text += length) {
        text += text[0] == '\r' && text[1] == '\n';
        const uint32_t code = decode(text, &length);
        written += put_character(stream, text, code, length);
    }
    if (*text)
        fprintf(stream, " [cut: the .jsonl report has %zu more bytes]", strlen(text));
}

void put_between(FILE *stream, const char *before, const char *text, size_t most, const char *after)
{
    if (!*text)
        return;
    fputs(before, stream);
    put_text(stream, text, most);
    fputs(after, stream);
}

void put_count(FILE *stream, int64_t count)
{
    if (count >= 1000)
        put_count(stream, count / 1000);
    fprintf(stream, count >= 1000 ? ",%03" PRId64 : "%" PRId64,
            count >= 1000 ? count % 1000 : count);
}

void put_counted(FILE *stream, int64_t count, const char *noun)
{
    put_count(stream, count);
    fprintf(stream, " %s%s", noun, plural(count));
}

void put_status(FILE *stream, enum status status)
{
    fprintf(stream, "<b class=%s>%s</b>", status_name(status), status_name(status));
}

void put_status_count(FILE *stream, enum status status, int64_t count)
{
    fprintf(stream, "<b class=%s>", status_name(status));
    put_count(stream, count);
    fprintf(stream, " %s</b> ", status_name(status));
}

/* Rounding must make neither an error look like none, nor an excess look allowed. */
void put_share(FILE *stream, double share)
{
    if (isinf(share))
        fputs("∞", stream);
    else if (share >= 10)
        fprintf(stream, "%.3g×", share);
    else if (share > 1 && share < 1.01)
        fputs("&gt;100%", stream);
    else if (share > 0 && share < 0.01)
        fputs("&lt;1%", stream);
    else
        fprintf(stream, "%.0f%%", 100 * share);
}

void put_left_out(FILE *stream, int64_t count, const char *noun)
{
    if (!count)
        return;
    fputs("<p class=note>Not shown: ", stream);
    put_counted(stream, count, noun);
    fputs(". The <code>.jsonl</code> report has them all.</p>\n", stream);
}

void open_table(FILE *stream, const char *columns)
{
    fputs("<div class=scroll><table><thead><tr>", stream);
    while (*columns) {
        const int length = (int)strcspn(columns, "|");
        fprintf(stream, "<th>%.*s", length, columns);
        columns += length + (columns[length] != 0);
    }
    fputs("<tbody>\n", stream);
}

void close_table(FILE *stream)
{
    fputs("</table></div>\n", stream);
}
