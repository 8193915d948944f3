#include "validation/mutate/reach.h"

#include <ctype.h>
#include <stdlib.h>

#include "validation/mutate/expand.h"
#include "validation/support/memory.h"

#define ANSWER "twinop_branches_"

/* Each of these starts a stretch of the source that is compiled whole or not at all. */
static bool starts_stretch(const struct tokens *tokens, int at)
{
    return tokens->at[at].directive == at &&
           is_among(directive_name(tokens, at),
                    " if ifdef ifndef elif elifdef elifndef else endif ");
}

/* The directives alone, and then a name that is not declared, with a digit for each stretch. Every
 * compiler's log has such a name, where warnings and messages may be off or cut short. */
char *probe_source(const char *source)
{
    struct tokens tokens;
    struct text probe;
    FILE *stream = text_open(&probe);
    int stretches = 0;
    tokens_read(source, &tokens);
    for (int i = 0; i < tokens.count; i++) {
        if (tokens.at[i].directive != i)
            continue;
        const int begin = tokens.at[i].begin, end = tokens.at[directive_end(&tokens, i) - 1].end;
        fprintf(stream, "%.*s\n", end - begin, source + begin);
        if (starts_stretch(&tokens, i))
            fprintf(stream, "#define TWINOP_LIVE_%d 1\n", ++stretches);
    }
    fputs("#define TWINOP_PASTE(a, b) a##b\n#define TWINOP_JOIN(a, b) TWINOP_PASTE(a, b)\n"
          "#define TWINOP_UP_TO_0 " ANSWER "1\n",
          stream);
    for (int i = 1; i <= stretches; i++)
        fprintf(stream,
                "#ifndef TWINOP_LIVE_%d\n#define TWINOP_LIVE_%d 0\n#endif\n"
                "#define TWINOP_UP_TO_%d TWINOP_JOIN(TWINOP_UP_TO_%d, TWINOP_LIVE_%d)\n",
                i, i, i, i - 1, i);
    fprintf(stream, "__constant int twinop_probe = TWINOP_UP_TO_%d;\n", stretches);
    tokens_free(&tokens);
    return text_close(&probe);
}

/* The log may also have the name's shorter beginnings. */
static bool *find_live(const struct tokens *tokens, const char *log)
{
    size_t stretches = 1;
    for (int i = 0; i < tokens->count; i++)
        stretches += starts_stretch(tokens, i);
    const char *digit = log;
    while ((digit = strstr(digit, ANSWER)) && strspn(digit += strlen(ANSWER), "01") != stretches)
        continue;
    bool *live = digit ? zeroed((size_t)tokens->count + 1, sizeof *live) : NULL;
    for (int i = 0; live && i < tokens->count; i++) {
        digit += starts_stretch(tokens, i);
        live[i] = *digit == '1';
    }
    return live;
}

/* The -D options as directives, and then the source. */
static char *with_definitions(const char *source, const char *options)
{
    struct text text;
    FILE *stream = text_open(&text);
    for (const char *at = options; (at = strstr(at, "-D"));) {
        const bool starts_word = at == options || isspace((unsigned char)at[-1]);
        at += 2;
        if (!starts_word)
            continue;
        bool quoted = false, has_value = false;
        fputs("#define ", stream);
        for (at += strspn(at, " "); *at && (quoted || !isspace((unsigned char)*at)); at++) {
            quoted ^= *at == '"';
            fputc(*at == '"' || (*at == '=' && !has_value) ? ' ' : *at, stream);
            has_value |= *at == '=';
        }
        fputs(has_value ? "\n" : " 1\n", stream);
    }
    fputs(source, stream);
    return text_close(&text);
}

/* A function, or whatever else stands outside functions. */
struct item {
    int begin, end;
    const char *name; /* NULL if it is no function */
    bool followed;
};

/* A function's name is before its last round brackets, but for those of an attribute. */
static struct item read_item(const struct pieces *code, int begin)
{
    const char *name = NULL;
    bool has_body = false;
    int at = begin;
    for (int depth = 0; at < code->count; at++) {
        const char *text = code->at[at].text, *before = at > begin ? code->at[at - 1].text : "";
        if (!depth && *text == '(' && strcmp(before, "__attribute__") != 0)
            name = before;
        if (!depth && *text == '{')
            has_body = *before == ')' && name && (isalpha((unsigned char)*name) || *name == '_');
        depth += is_among(text, " ( [ { ") - is_among(text, " ) ] } ");
        if (!depth && (*text == ';' || (has_body && *text == '}')))
            break;
    }
    return (struct item){begin, at + (at < code->count), has_body ? name : NULL, false};
}

/* OpenCL C has no pointers to functions, so one is used only if another names it. */
static void follow_calls(const struct expansion *expansion, json_t *kernels, bool marks[])
{
    const struct pieces *code = &expansion->code;
    struct item *items = zeroed((size_t)code->count + 1, sizeof *items);
    json_t *used = json_copy(kernels);
    size_t count = 0, found = 0;
    for (int at = 0; at < code->count; at = items[count++].end) {
        items[count] = read_item(code, at);
        found += items[count].name && json_object_get(kernels, items[count].name);
    }
    const bool in_doubt = found < json_object_size(kernels);
    for (size_t i = 0; i < count; i++) {
        struct item *item = &items[i];
        if (item->followed || (item->name && !in_doubt && !json_object_get(used, item->name)))
            continue;
        item->followed = true;
        for (int at = item->begin; at < item->end; at++) {
            mark_origin(expansion, code->at[at].origin, marks);
            if (item->name)
                json_object_set_new_nocheck(used, code->at[at].text, json_true());
        }
        i = item->name ? (size_t)-1 : i;
    }
    json_decref(used);
    free(items);
}

static bool includes_a_file(const struct tokens *tokens, const bool live[])
{
    for (int i = 0; i < tokens->count; i++)
        if (live[i] && tokens->at[i].directive == i &&
            !strcmp(directive_name(tokens, i), "include"))
            return true;
    return false;
}

/* A macro that a condition tests chooses the code, so it is reached though no code names it. */
static void mark_tested_macros(const struct tokens *tokens, const bool live[], bool marks[])
{
    json_t *tested = must(json_object());
    for (int i = 0; i < tokens->count; i++) {
        const int start = tokens->at[i].directive;
        if (start >= 0 && is_among(directive_name(tokens, start), " if elif "))
            json_object_set_new_nocheck(tested, tokens->at[i].text, json_true());
    }
    for (int i = 0; i + 2 < tokens->count; i++)
        if (live[i] && tokens->at[i].directive == i &&
            !strcmp(directive_name(tokens, i), "define") &&
            json_object_get(tested, tokens->at[i + 2].text))
            for (int at = i, end = directive_end(tokens, i); at < end; at++)
                marks[at] = true;
    json_decref(tested);
}

bool *find_reach(const struct tokens *tokens, const char *build_options, const char *probe_log,
                 json_t *kernels)
{
    char *text = with_definitions(tokens->source, build_options);
    struct tokens all;
    tokens_read(text, &all);
    const int added = all.count - tokens->count;
    bool *reached = find_live(&all, probe_log);
    /* A header that is not seen here may use any macro or function. */
    if (reached && !includes_a_file(&all, reached)) {
        struct expansion expansion;
        expand(&all, reached, &expansion);
        bool *live = reached;
        reached = zeroed((size_t)all.count + (size_t)expansion.pair_count + 1, sizeof *reached);
        follow_calls(&expansion, kernels, reached);
        mark_tested_macros(&all, live, reached);
        free(live);
        expansion_free(&expansion);
    }
    if (reached && added > 0)
        memmove(reached, reached + added, (size_t)tokens->count * sizeof *reached);
    tokens_free(&all);
    free(text);
    return reached;
}
