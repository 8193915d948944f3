#include "validation/mutate/expand.h"

#include <stdlib.h>

#include "validation/support/memory.h"

/* One use of a macro. */
struct call {
    int start, body, end; /* of its definition */
    int origin;           /* of its name */
    struct pieces *arguments;
    int count;
};

static void push(struct pieces *pieces, struct piece piece)
{
    if (pieces->count == pieces->room) {
        pieces->room = 2 * pieces->room + 16;
        pieces->at = resized(pieces->at, (size_t)pieces->room, sizeof piece);
    }
    pieces->at[pieces->count++] = piece;
}

/* Input is a stack, whose top is the next piece. */
static void push_input(struct pieces *input, const struct pieces *pieces)
{
    for (int i = pieces->count; i-- > 0;)
        push(input, pieces->at[i]);
}

static int both(struct expansion *expansion, int a, int b)
{
    if (expansion->pair_count == expansion->pair_room) {
        expansion->pair_room = 2 * expansion->pair_room + 16;
        expansion->pairs =
            resized(expansion->pairs, (size_t)expansion->pair_room, sizeof *expansion->pairs);
    }
    expansion->pairs[expansion->pair_count][0] = a;
    expansion->pairs[expansion->pair_count][1] = b;
    return expansion->tokens->count + expansion->pair_count++;
}

/* The next piece of code, which stays in the input; NULL at its end. */
static const struct piece *peek(struct expansion *expansion, struct pieces *input)
{
    for (; input->count; input->count--) {
        const struct piece *piece = &input->at[input->count - 1];
        if (piece->role == PIECE_END_OF_MACRO)
            expansion->busy[piece->origin] = false;
        else if (piece->role != PIECE_DIRECTIVE)
            return piece;
        else if (!strcmp(directive_name(expansion->tokens, piece->origin), "define"))
            json_object_set_new_nocheck(expansion->macros, piece->text,
                                        json_integer(piece->origin));
        else
            json_object_del(expansion->macros, piece->text);
    }
    return NULL;
}

/* Parameters and commas take turns from the fifth token of a definition. */
static const char *parameter_name(const struct tokens *tokens, const struct call *call, int number)
{
    const struct token *token = &tokens->at[call->start + 4 + 2 * number];
    return token_is(token, "...") ? "__VA_ARGS__" : token->text;
}

/* The last parameter takes all that is left, as a variadic one does. */
static bool take_arguments(struct expansion *expansion, struct pieces *input, struct call *call)
{
    const struct piece *piece = peek(expansion, input);
    if (!piece || strcmp(piece->text, "(") != 0)
        return false;
    call->count = (call->body - call->start - 4) / 2;
    call->arguments = zeroed((size_t)call->count + 1, sizeof *call->arguments);
    input->count--;
    for (int depth = 1, number = 0; depth && (piece = peek(expansion, input)); input->count--) {
        depth += !strcmp(piece->text, "(") - !strcmp(piece->text, ")");
        if (depth == 1 && !strcmp(piece->text, ",") && number + 1 < call->count)
            number++;
        else if (depth)
            push(&call->arguments[number], *piece);
    }
    return true;
}

static void expand_input(struct expansion *expansion, struct pieces *input, struct pieces *output);

/* What one token of a macro's body stands for. */
static void add_token(struct expansion *expansion, const struct call *call, int at, bool as_it_is,
                      struct pieces *result)
{
    const struct token *token = &expansion->tokens->at[at];
    int number = 0;
    while (number < call->count &&
           !token_is(token, parameter_name(expansion->tokens, call, number)))
        number++;
    const int first = result->count;
    struct pieces input = {0};
    if (number == call->count)
        push(result, (struct piece){token->text, call->origin, PIECE_PLAIN});
    else
        push_input(&input, &call->arguments[number]);
    while (as_it_is && input.count)
        push(result, input.at[--input.count]);
    expand_input(expansion, &input, result);
    free(input.at);
    const int origin = both(expansion, at, call->origin);
    for (int i = first; i < result->count; i++)
        result->at[i].origin = both(expansion, result->at[i].origin, origin);
}

static void paste(struct expansion *expansion, struct pieces *result, int right)
{
    struct piece *pair = &result->at[right - 1];
    char *text = formatted("%s%s", pair[0].text, pair[1].text);
    json_t *kept = json_string_nocheck(text);
    json_array_append_new(expansion->pasted, kept);
    pair[0] = (struct piece){json_string_value(kept),
                             both(expansion, pair[0].origin, pair[1].origin), PIECE_PLAIN};
    memmove(pair + 1, pair + 2, (size_t)(--result->count - right) * sizeof *pair);
    free(text);
}

/* An argument that # makes a string of is left as code, which at worst counts as reached. */
static void substitute(struct expansion *expansion, const struct call *call, struct pieces *input)
{
    const struct token *tokens = expansion->tokens->at;
    struct pieces result = {0};
    for (int at = call->body, left = 0; at < call->end; at++) {
        if (token_is(&tokens[at], "##"))
            continue;
        const bool joined = token_is(&tokens[at - 1], "##");
        const int right = result.count;
        left = joined ? left : right;
        add_token(expansion, call, at,
                  joined || (at + 1 < call->end && token_is(&tokens[at + 1], "##")), &result);
        if (left < right && right < result.count && strcmp(result.at[right - 1].text, ",") != 0)
            paste(expansion, &result, right);
    }
    expansion->busy[call->start] = true;
    push(input, (struct piece){"", call->start, PIECE_END_OF_MACRO});
    push_input(input, &result);
    free(result.at);
}

static bool expand_macro(struct expansion *expansion, struct piece *name, struct pieces *input)
{
    const json_t *definition = json_object_get(expansion->macros, name->text);
    struct call call = {(int)json_integer_value(definition), .origin = name->origin};
    if (definition && expansion->busy[call.start])
        name->role = PIECE_SPENT;
    if (!definition || name->role == PIECE_SPENT)
        return false;
    call.body = macro_body(expansion->tokens, call.start);
    call.end = directive_end(expansion->tokens, call.start);
    if (call.body > call.start + 3 && !take_arguments(expansion, input, &call))
        return false;
    substitute(expansion, &call, input);
    for (int i = 0; call.arguments && i <= call.count; i++)
        free(call.arguments[i].at);
    free(call.arguments);
    return true;
}

static void expand_input(struct expansion *expansion, struct pieces *input, struct pieces *output)
{
    while (peek(expansion, input)) {
        struct piece piece = input->at[--input->count];
        if (!expand_macro(expansion, &piece, input))
            push(output, piece);
    }
}

void expand(const struct tokens *tokens, const bool live[], struct expansion *expansion)
{
    *expansion = (struct expansion){tokens, .macros = json_object(), .pasted = json_array(),
                                    .busy = zeroed((size_t)tokens->count + 1, sizeof(bool))};
    struct pieces input = {0};
    for (int i = tokens->count; i-- > 0;) {
        const struct token *token = &tokens->at[i];
        if (live[i] && token->directive < 0)
            push(&input, (struct piece){token->text, i, PIECE_PLAIN});
        else if (live[i] && token->directive >= 0 && token->directive == i - 2 &&
                 is_among(directive_name(tokens, i - 2), " define undef "))
            push(&input, (struct piece){token->text, i - 2, PIECE_DIRECTIVE});
    }
    expand_input(expansion, &input, &expansion->code);
    free(input.at);
}

void expansion_free(struct expansion *expansion)
{
    free(expansion->code.at);
    free(expansion->pairs);
    free(expansion->busy);
    json_decref(expansion->macros);
    json_decref(expansion->pasted);
}

void mark_origin(const struct expansion *expansion, int origin, bool marks[])
{
    const int pair = marks[origin] ? -1 : origin - expansion->tokens->count;
    marks[origin] = true;
    for (int side = 0; pair >= 0 && side < 2; side++)
        mark_origin(expansion, expansion->pairs[pair][side], marks);
}
