#include "validation/mutate/token.h"

#include <ctype.h>
#include <stdlib.h>

#include "validation/support/memory.h"

/* The source without its continuations, and with \n for each line break. */
struct spliced {
    char *text;
    int *offsets, *lines; /* of each character */
};

static int break_length(const char *at)
{
    return *at == '\r' ? 1 + (at[1] == '\n') : *at == '\n';
}

static struct spliced splice(const char *source)
{
    const size_t size = strlen(source) + 1;
    const struct spliced spliced = {zeroed(size, 1), zeroed(size, sizeof(int)),
                                    zeroed(size, sizeof(int))};
    int count = 0, line = 1;
    for (const char *at = source; *at;) {
        const char *after = *at == '\\' ? at + 1 + strspn(at + 1, " \t") : at;
        const int length = break_length(after);
        if (after == at || !length) {
            spliced.offsets[count] = (int)(at - source);
            spliced.lines[count] = line;
            spliced.text[count++] = (char)(length ? '\n' : *at);
        }
        at = length ? after + length : at + 1;
        line += length > 0;
    }
    return spliced;
}

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c & 0x80;
}

static const char *end_of_number(const char *at)
{
    while (is_in_name(*at) || *at == '.' || ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    return at;
}

/* One that is left open, as an apostrophe in an #error is, ends with its line. */
static const char *end_of_string(const char *at)
{
    const char quote = *at++;
    while (*at && *at != '\n' && *at != quote)
        at += 1 + (*at == '\\' && at[1]);
    return at + (*at == quote);
}

static const char *end_of_token(const char *at, enum token_kind *kind)
{
    static const char *const marks[] = {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                        "<=",  ">=",  "==",  "!=", "&&", "||", "+=", "-=",
                                        "*=",  "/=",  "%=",  "&=", "|=", "^=", "##"};
    *kind = isdigit((unsigned char)at[*at == '.']) ? TOKEN_NUMBER
            : is_in_name(*at)                      ? TOKEN_NAME
            : *at == '"' || *at == '\''            ? TOKEN_STRING
                                                   : TOKEN_MARK;
    if (*kind == TOKEN_NUMBER)
        return end_of_number(at);
    if (*kind == TOKEN_STRING)
        return end_of_string(at);
    if (*kind == TOKEN_NAME) {
        while (is_in_name(*at))
            at++;
        return at;
    }
    for (int i = 0; i < COUNT(marks); i++)
        if (!strncmp(at, marks[i], strlen(marks[i])))
            return at + strlen(marks[i]);
    return at + 1;
}

/* Past one comment or blank, but no line break. */
static const char *skip_blank(const char *at)
{
    if (!strncmp(at, "//", 2))
        return strchrnul(at, '\n');
    if (!strncmp(at, "/*", 2)) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : strchr(at, 0);
    }
    return at + (*at != '\n' && isspace((unsigned char)*at));
}

static char *unquoted(const char *string)
{
    char *text = zeroed(strlen(string), 1), *end = text;
    for (const char *at = string + 1; *at && *at != '"'; at++) {
        const bool escaped = *at == '\\' && at[1];
        at += escaped;
        char digits[4] = "", *past = digits;
        const long code = escaped ? strtol(strncpy(digits, at, 3), &past, 8) : 0;
        const bool octal = past > digits && isdigit((unsigned char)*at);
        *end++ = (char)(octal ? code : *at);
        at += octal ? past - digits - 1 : 0;
    }
    return text;
}

/* If the last tokens are a #line that ends on this line, it sets how far later ones are off. */
static void follow_mark(struct tokens *tokens, int start, int line, int *shift)
{
    const int at = start + 1 + !strcmp(directive_name(tokens, start), "line");
    if (at >= tokens->count || tokens->at[at].kind != TOKEN_NUMBER)
        return;
    *shift = (int)(strtol(tokens->at[at].text, NULL, 10) % 1000000000) - (line + 1);
    if (at + 1 == tokens->count || tokens->at[at + 1].kind != TOKEN_STRING)
        return;
    tokens->files = resized(tokens->files, (size_t)tokens->file_count + 1, sizeof(char *));
    tokens->files[tokens->file_count++] = unquoted(tokens->at[at + 1].text);
}

void tokens_read(const char *source, struct tokens *tokens)
{
    const struct spliced spliced = splice(source);
    *tokens = (struct tokens){source, .at = zeroed(strlen(source) + 1, sizeof *tokens->at)};
    int directive = -1, shift = 0;
    bool starts_line = true, spaced = true;
    for (const char *at = spliced.text, *end = NULL; *at; at = end) {
        const ptrdiff_t place = at - spliced.text;
        if (*at == '\n') {
            if (directive >= 0)
                follow_mark(tokens, directive, spliced.lines[place], &shift);
            directive = -1;
            starts_line = true;
        }
        end = *at == '\n' ? at + 1 : skip_blank(at);
        if (end > at) {
            spaced = true;
            continue;
        }
        enum token_kind kind = TOKEN_MARK;
        end = end_of_token(at, &kind);
        if (starts_line && *at == '#')
            directive = tokens->count;
        tokens->at[tokens->count++] =
            (struct token){kind,
                           must(strndup(at, (size_t)(end - at))),
                           spliced.offsets[place],
                           spliced.offsets[end - 1 - spliced.text] + 1,
                           tokens->file_count ? tokens->files[tokens->file_count - 1] : "",
                           spliced.lines[place] + shift,
                           directive,
                           spaced};
        starts_line = spaced = false;
    }
    free(spliced.text);
    free(spliced.offsets);
    free(spliced.lines);
}

void tokens_free(struct tokens *tokens)
{
    for (int i = 0; i < tokens->count; i++)
        free(tokens->at[i].text);
    for (int i = 0; i < tokens->file_count; i++)
        free(tokens->files[i]);
    free(tokens->at);
    free(tokens->files);
}

bool is_among(const char *word, const char *words)
{
    for (const char *at = words + 1; *word && (at = strstr(at, word)); at++)
        if (at[-1] == ' ' && at[strlen(word)] == ' ')
            return true;
    return false;
}

const char *directive_name(const struct tokens *tokens, int start)
{
    const bool named = start + 1 < tokens->count && tokens->at[start + 1].directive == start;
    return named ? tokens->at[start + 1].text : "";
}

int directive_end(const struct tokens *tokens, int start)
{
    int end = start;
    while (end < tokens->count && tokens->at[end].directive == start)
        end++;
    return end;
}

int macro_body(const struct tokens *tokens, int start)
{
    const int end = directive_end(tokens, start);
    int body = start + 3;
    if (body < end && token_is(&tokens->at[body], "(") && !tokens->at[body].spaced)
        while (body < end && !token_is(&tokens->at[body++], ")"))
            continue;
    return body < end ? body : end;
}
