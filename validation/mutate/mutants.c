#include "validation/mutate/mutants.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>

#include "validation/mutate/hints.h"
#include "validation/support/random.h"

enum { SHOWN_AROUND = 100 };

struct gathering {
    struct mutants *mutants;
    const struct survey *survey;
    const struct mutant_choice *choice;
    uint64_t seed;
    int origin;
    json_t *numbers; /* of the mutants, by their records' text */
    bool *matched;   /* each of the choice's files */
};

/* On one line, with single spaces. Takes the text over. */
static json_t *squeezed(char *text)
{
    char *end = text;
    for (const char *at = text; *at; at++) {
        const bool continues = *at == '\\' && (!at[1] || isspace((unsigned char)at[1]));
        if (!continues && !isspace((unsigned char)*at))
            *end++ = *at;
        else if (end > text && end[-1] != ' ')
            *end++ = ' ';
    }
    end[end > text && end[-1] == ' ' ? -1 : 0] = 0;
    return json_taking(text);
}

json_t *bug_record(const struct tokens *tokens, const struct bug *bug)
{
    const struct token *first = &tokens->at[bug->token];
    while (first->begin > bug->begin)
        first--;
    const char *begin = tokens->source + bug->begin, *end = tokens->source + bug->end,
               *line = begin;
    while (line > tokens->source && line[-1] != '\n' && line[-1] != '\r')
        line--;
    const int column = (int)(begin - line), length = bug->end - bug->begin;
    const int lead = column < SHOWN_AROUND ? column : SHOWN_AROUND;
    const int rest = (int)fmin((double)strcspn(end, "\r\n"), SHOWN_AROUND);
    return must(json_pack(
        "{ss so si si ss so so so so}", "type", "mutant", "file", json_text(first->file), "line",
        first->line, "column", column + 1, "kind", bug_names[bug->kind], "before",
        squeezed(formatted("%.*s", length, begin)), "after", squeezed(formatted("%s", bug->after)),
        "original", squeezed(formatted("%.*s", lead + length + rest, begin - lead)), "changed",
        squeezed(formatted("%.*s%s%.*s", lead, begin - lead, bug->after, rest, end))));
}

/* The glob may leave out the folders before it. */
static bool is_named(const char *pattern, const char *file, long line)
{
    char *glob = must(strdup(pattern)), *colon = strrchr(glob, ':'), *end = NULL;
    const long first = colon ? strtol(colon + 1, &end, 10) : 0;
    const long last = first && *end == '-' ? strtol(end + 1, &end, 10) : first;
    const bool has_lines = first && !*end;
    if (has_lines)
        *colon = 0;
    const char *rest = file;
    while (rest && fnmatch(glob, rest, 0))
        rest = strchr(rest, '/') ? strchr(rest, '/') + 1 : NULL;
    free(glob);
    return rest && (!has_lines || (line >= first && line <= last));
}

static bool is_chosen(const struct gathering *gathering, const struct bug *bug,
                      const json_t *record)
{
    const struct mutant_choice *choice = gathering->choice;
    bool named = !choice->files.count;
    for (int i = 0; i < choice->files.count; i++)
        if (is_named(choice->files.at[i], text_field(record, "file"),
                     integer_field(record, "line")))
            named = gathering->matched[i] = true;
    return named && (!choice->kinds || choice->kinds >> bug->kind & 1) &&
           (!choice->survivors || is_survivor(choice->survivors, record));
}

/* The lot leaves out the line's number, so that an edit elsewhere changes little of a sample. */
static struct mutant *add_mutant(struct gathering *gathering, const struct bug *bug, json_t *record)
{
    struct mutants *mutants = gathering->mutants;
    const char *changed = text_field(record, "changed");
    mutants->at = resized(mutants->at, (size_t)mutants->count + 1, sizeof *mutants->at);
    mutants->at[mutants->count] = (struct mutant){
        json_incref(record),
        must(json_pack("{si si so s{}}", "kind", bug->kind, "length", bug->end - bug->begin,
                       "after", json_text(bug->after), "places")),
        .lot = random_fold(random_at(gathering->seed, 0), changed, strlen(changed))};
    return &mutants->at[mutants->count++];
}

static void gather(void *user, const struct bug *bug)
{
    struct gathering *gathering = user;
    const struct survey *survey = gathering->survey;
    const struct origin *origin = &survey->origins[gathering->origin];
    json_t *record = bug_record(&origin->tokens, bug);
    char *key = must(json_dumps(record, 0));
    struct mutant *mutant = json_object_get(gathering->numbers, key)
                                ? &gathering->mutants->at[integer_field(gathering->numbers, key)]
                                : NULL;
    /* A source may have the same text twice under the same #line. */
    if (mutant && json_object_get(json_object_get(mutant->bug, "places"), origin->key))
        mutant = NULL;
    if (!mutant && is_chosen(gathering, bug, record)) {
        json_object_set_new(gathering->numbers, key, json_integer(gathering->mutants->count));
        mutant = add_mutant(gathering, bug, record);
    }
    if (mutant)
        json_object_set_new(json_object_get(mutant->bug, "places"), origin->key,
                            json_integer(bug->begin));
    for (int i = 0; mutant && i < survey->program_count; i++)
        if (survey->programs[i].origin == gathering->origin &&
            survey->programs[i].reached[bug->token])
            numbers_add(&mutant->programs, i);
    free(key);
    json_decref(record);
}

int compare_places(const void *a, const void *b)
{
    const json_t *x = *(json_t *const *)a, *y = *(json_t *const *)b;
    long long order = strcmp(text_field(x, "file"), text_field(y, "file"));
    order = order ? order : integer_field(x, "line") - integer_field(y, "line");
    order = order ? order : integer_field(x, "column") - integer_field(y, "column");
    order = order ? order : strcmp(text_field(x, "changed"), text_field(y, "changed"));
    return (order > 0) - (order < 0);
}

static int compare_lots(const void *a, const void *b)
{
    const struct mutant *x = a, *y = b;
    if (!x->programs.count != !y->programs.count)
        return x->programs.count ? -1 : 1;
    return x->lot != y->lot ? (x->lot > y->lot) - (x->lot < y->lot) : compare_places(a, b);
}

static void keep_first(struct mutants *mutants, int count)
{
    for (; mutants->count > count; mutants->count--) {
        const struct mutant *mutant = &mutants->at[mutants->count - 1];
        json_decref(mutant->record);
        json_decref(mutant->bug);
        free(mutant->programs.at);
    }
}

static void draw_sample(struct mutants *mutants, int size)
{
    qsort(mutants->at, (size_t)mutants->count, sizeof *mutants->at, compare_lots);
    while (mutants->population < mutants->count && mutants->at[mutants->population].programs.count)
        mutants->population++;
    keep_first(mutants, size < mutants->population ? size : mutants->population);
}

bool mutants_choose(struct mutants *mutants, const struct survey *survey,
                    const struct mutant_choice *choice, uint64_t seed, struct problem *problem)
{
    struct gathering gathering = {mutants,
                                  survey,
                                  choice,
                                  seed,
                                  .numbers = json_object(),
                                  .matched = zeroed((size_t)choice->files.count + 1, sizeof(bool))};
    for (; gathering.origin < survey->origin_count; gathering.origin++)
        find_bugs(&survey->origins[gathering.origin].tokens, gather, &gathering);
    int named = 0;
    while (gathering.matched[named])
        named++;
    json_decref(gathering.numbers);
    free(gathering.matched);
    if (named < choice->files.count)
        return FAIL(problem, "--file %s names no line with a mutant in the selected cases' kernels",
                    choice->files.at[named]);
    if (mutants->count && choice->sample)
        draw_sample(mutants, choice->sample);
    if (!mutants->count)
        return FAIL(problem, "the selected cases reach no such mutant");
    qsort(mutants->at, (size_t)mutants->count, sizeof *mutants->at, compare_places);
    return true;
}

void mutants_free(struct mutants *mutants)
{
    keep_first(mutants, 0);
    free(mutants->at);
}
