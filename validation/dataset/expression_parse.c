#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "validation/dataset/expression_tree.h"
#include "validation/support/memory.h"

/* Bounds the stack of the parser, and of everything that walks the tree. */
enum { MAX_DEPTH = 256 };

/* Bounds the time to evaluate it, which every case of a sweep takes. */
enum { MAX_BYTES = 4096 };

static const struct binary {
    const char *spelling;
    enum operation operation;
    int precedence;
} binaries[] = {
#define ROW(code, spelling, precedence) {spelling, DO_##code, precedence},
    BINARY_OPERATIONS(ROW)
#undef ROW
};

/* Each parse_ function leaves what it has built in `*slot` even if it fails, so that freeing the
 * root frees everything. */
struct parser {
    const char *at;
    int depth;
    struct problem *problem;
};

static char peek(struct parser *parser)
{
    while (isspace((unsigned char)*parser->at))
        parser->at++;
    return *parser->at;
}

static bool take(struct parser *parser, char wanted)
{
    const bool found = peek(parser) == wanted;
    parser->at += found;
    return found;
}

static bool expected(struct parser *parser, const char *what)
{
    if (peek(parser) == '=' && parser->at[1] != '=')
        return FAIL(parser->problem, "a single = does not compare; use ==");
    if (!*parser->at)
        return FAIL(parser->problem, "expected %s at the end", what);
    return FAIL(parser->problem, "expected %s before \"%.24s\"", what, parser->at);
}

static bool expect(struct parser *parser, char wanted)
{
    return take(parser, wanted) || expected(parser, (char[]){'"', wanted, '"', 0});
}

static bool too_deep(const struct parser *parser)
{
    return FAIL(parser->problem, "nested or chained more than %d deep", MAX_DEPTH);
}

/* Puts a new node in the slot. What was there becomes its first operand. */
static struct expression *wrap(struct expression **slot, enum operation operation,
                               const char *spelling)
{
    struct expression *node = zeroed(1, sizeof *node);
    *node = (struct expression){.operation = operation, .spelling = spelling, .operands = {*slot}};
    return *slot = node;
}

static bool measure(const struct parser *parser, struct expression *node)
{
    for (int i = 0; i < COUNT(node->operands); i++)
        if (node->operands[i] && node->height <= node->operands[i]->height)
            node->height = node->operands[i]->height + 1;
    return node->height <= MAX_DEPTH || too_deep(parser);
}

static bool starts_word(char c)
{
    return isalpha((unsigned char)c) || c == '_';
}

static bool continues_word(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

static bool parse_number(struct parser *parser, struct value *value)
{
    const char *start = parser->at;
    const bool hex = start[0] == '0' && tolower((unsigned char)start[1]) == 'x';
    char *integer_end, *real_end;
    errno = 0;
    const int64_t integer = strtoll(start, &integer_end, hex ? 16 : 10);
    const bool overflowed = errno;
    const double real = strtod(start, &real_end);
    const bool is_real = real_end > integer_end;
    parser->at = is_real ? real_end : integer_end;
    if (continues_word(*parser->at))
        return FAIL(parser->problem, "a malformed number at \"%.24s\"", start);
    if (is_real ? isinf(real) : overflowed)
        return FAIL(parser->problem, "the number at \"%.24s\" overflows", start);
    if (!is_real && start[0] == '0' && isdigit((unsigned char)start[1]))
        return FAIL(parser->problem, "C would read \"%.24s\" as octal; drop the leading 0", start);
    *value = is_real ? (struct value){.kind = VALUE_REAL, .real = real}
                     : (struct value){.kind = VALUE_INTEGER, .integer = integer};
    return true;
}

static bool parse_text(struct parser *parser, struct value *value)
{
    const char *start = parser->at + 1, *end = strchr(start, *parser->at);
    if (!end)
        return FAIL(parser->problem, "the text %.24s has no closing quote", parser->at);
    if ((size_t)(end - start) >= sizeof value->text)
        return FAIL(parser->problem, "text may have at most %zu bytes", sizeof value->text - 1);
    *value = (struct value){.kind = VALUE_TEXT};
    memcpy(value->text, start, (size_t)(end - start));
    parser->at = end + 1;
    return true;
}

static bool parse_choice(struct parser *parser, struct expression **slot);

static bool parse_call(struct parser *parser, struct expression *node)
{
    struct suggestion suggestion = suggestion_for(node->name);
    for (int i = 0; i < COUNT(binaries); i++) {
        if (!strcmp(binaries[i].spelling, node->name)) {
            node->operation = binaries[i].operation;
            node->spelling = binaries[i].spelling;
            return parse_choice(parser, &node->operands[0]) && expect(parser, ',') &&
                   parse_choice(parser, &node->operands[1]) && expect(parser, ')');
        }
        if (!binaries[i].precedence)
            suggestion_consider(&suggestion, binaries[i].spelling);
    }
    problem_set(parser->problem, "unknown function \"%.80s\"", node->name);
    suggestion_append(&suggestion, parser->problem);
    return false;
}

static bool parse_name(struct parser *parser, struct expression *node)
{
    const char *start = parser->at;
    for (; continues_word(*parser->at); parser->at++)
        if (*parser->at == '.' && !starts_word(parser->at[1]))
            return FAIL(parser->problem, "a malformed name at \"%.24s\"", start);
    node->name = must(strndup(start, (size_t)(parser->at - start)));
    if (take(parser, '('))
        return parse_call(parser, node);
    return !take(parser, '[') || (parse_choice(parser, &node->operands[0]) && expect(parser, ']'));
}

static bool parse_operand(struct parser *parser, struct expression **slot)
{
    static const struct {
        const char *spelling;
        enum operation operation;
    } prefixes[] = {{"-", DO_NEGATE}, {"+", DO_PLUS}, {"!", DO_NOT}, {"~", DO_COMPLEMENT}};

    for (int i = 0; i < COUNT(prefixes); i++)
        if (take(parser, prefixes[i].spelling[0])) {
            struct expression *node = wrap(slot, prefixes[i].operation, prefixes[i].spelling);
            const bool ok = ++parser->depth <= MAX_DEPTH ? parse_operand(parser, node->operands)
                                                         : too_deep(parser);
            parser->depth--;
            return ok && measure(parser, node);
        }
    if (take(parser, '('))
        return parse_choice(parser, slot) && expect(parser, ')');

    const char c = peek(parser);
    if (isdigit((unsigned char)parser->at[c == '.']))
        return parse_number(parser, &wrap(slot, DO_LITERAL, NULL)->literal);
    if (c == '\'' || c == '"')
        return parse_text(parser, &wrap(slot, DO_LITERAL, NULL)->literal);
    if (starts_word(c))
        return parse_name(parser, wrap(slot, DO_NAME, NULL)) && measure(parser, *slot);
    return expected(parser, "a value");
}

static const struct binary *next_operator(struct parser *parser)
{
    peek(parser);
    for (int i = 0; i < COUNT(binaries); i++)
        if (!strncmp(parser->at, binaries[i].spelling, strlen(binaries[i].spelling)))
            return &binaries[i];
    return NULL;
}

/* Takes the operators that bind more tightly than `above`. */
static bool parse_binary(struct parser *parser, int above, struct expression **slot)
{
    if (!parse_operand(parser, slot))
        return false;
    for (;;) {
        const struct binary *binary = next_operator(parser);
        if (!binary || binary->precedence <= above)
            return true;
        parser->at += strlen(binary->spelling);
        struct expression *node = wrap(slot, binary->operation, binary->spelling);
        if (!parse_binary(parser, binary->precedence, &node->operands[1]) || !measure(parser, node))
            return false;
    }
}

static bool parse_choice(struct parser *parser, struct expression **slot)
{
    bool ok = ++parser->depth <= MAX_DEPTH ? parse_binary(parser, 0, slot) : too_deep(parser);
    if (ok && take(parser, '?')) {
        struct expression *node = wrap(slot, DO_CHOOSE, "?");
        ok = parse_choice(parser, &node->operands[1]) && expect(parser, ':') &&
             parse_choice(parser, &node->operands[2]) && measure(parser, node);
    }
    parser->depth--;
    return ok;
}

bool expression_parse(const char *text, struct expression **expression, struct problem *problem)
{
    struct parser parser = {.at = text, .problem = problem};
    *expression = NULL;
    if (parse_choice(&parser, expression) && (!peek(&parser) || expected(&parser, "an operator")) &&
        (strlen(text) <= MAX_BYTES || FAIL(problem, "an expression may have %d bytes", MAX_BYTES)))
        return true;
    expression_free(*expression);
    *expression = NULL;
    return false;
}

void expression_free(struct expression *expression)
{
    if (!expression)
        return;
    for (int i = 0; i < COUNT(expression->operands); i++)
        expression_free(expression->operands[i]);
    free(expression->name);
    free(expression);
}
