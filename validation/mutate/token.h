/* OpenCL C as the preprocessor's tokens, each with its place in the text and in its author's file.
 */
#ifndef VALIDATION_TOKEN_H
#define VALIDATION_TOKEN_H

#include <stdbool.h>
#include <string.h>

enum token_kind { TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_MARK };

struct token {
    enum token_kind kind;
    char *text;       /* without line continuations */
    int begin, end;   /* in the source */
    const char *file; /* by the latest #line; "" before any */
    int line;
    int directive; /* the number of the # that starts the directive it is in, or -1 */
    bool spaced;   /* from the token before */
};

struct tokens {
    const char *source;
    struct token *at;
    int count;
    char **files;
    int file_count;
};

/* Takes any text, which must outlast the tokens. */
void tokens_read(const char *source, struct tokens *tokens);
void tokens_free(struct tokens *tokens);

static inline bool token_is(const struct token *token, const char *text)
{
    return !strcmp(token->text, text);
}

/* `words` has a space before and after each. */
bool is_among(const char *word, const char *words);

/* These take the number of a directive's #. The name is "" if it has none. */
const char *directive_name(const struct tokens *tokens, int start);
int directive_end(const struct tokens *tokens, int start);
/* Where the body of a #define starts. */
int macro_body(const struct tokens *tokens, int start);

#endif
