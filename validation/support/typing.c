#include "validation/support/typing.h"

#include <ctype.h>
#include <string.h>

bool check_commas(const char *text, struct problem *problem)
{
    enum { SHOWN = 20 };
    for (const char *comma = text; (comma = strstr(comma, ",0")); comma++) {
        const char *start = comma, *end = comma + 2;
        while (start > text && comma - start < SHOWN && isdigit((unsigned char)start[-1]))
            start--;
        while (end - comma < SHOWN && isdigit((unsigned char)*end))
            end++;
        if (start < comma && end > comma + 2)
            return FAIL(problem,
                        "\"%.*s\" would be two numbers; write one like 1024 or 0.05, or drop "
                        "the second's leading 0",
                        (int)(end - start), start);
    }
    return true;
}

size_t times_length(const char *text)
{
    static const char sign[] = "\u00d7";
    return strncmp(text, sign, strlen(sign)) ? *text == 'x' || *text == 'X' : strlen(sign);
}

void respell_times(char *text)
{
    for (const char *from = text; *from;) {
        const size_t sign = times_length(from);
        *text++ = *(sign ? "x" : from);
        from += sign ? sign : 1;
    }
    *text = 0;
}

const char *lookalike_in(const char *text)
{
    static const char *const lookalikes[][2] = {{"\u00a0", "a no-break space (U+00A0)"},
                                                {"\u202f", "a no-break space (U+202F)"},
                                                {"\u2009", "a thin space (U+2009)"},
                                                {"\u3000", "a wide space (U+3000)"},
                                                {"\u200b", "a zero-width space (U+200B)"},
                                                {"\ufeff", "a byte-order mark (U+FEFF)"},
                                                {"\u00ad", "a soft hyphen (U+00AD)"},
                                                {"\u2011", "a no-break hyphen (U+2011)"},
                                                {"\u2013", "a dash (U+2013)"},
                                                {"\u2014", "a dash (U+2014)"},
                                                {"\u2212", "a minus sign (U+2212)"},
                                                {"\u2026", "an ellipsis (U+2026)"},
                                                {"\u2018", "a curly quote (U+2018)"},
                                                {"\u2019", "a curly quote (U+2019)"},
                                                {"\u201c", "a curly quote (U+201C)"},
                                                {"\u201d", "a curly quote (U+201D)"},
                                                {"\uff0c", "a wide comma (U+FF0C)"},
                                                {"\uff1a", "a wide colon (U+FF1A)"}};
    for (int i = 0; i < COUNT(lookalikes); i++)
        if (strstr(text, lookalikes[i][0]))
            return lookalikes[i][1];
    return NULL;
}
