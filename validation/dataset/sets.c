#include "validation/dataset/sets.h"

#include <stdlib.h>
#include <string.h>

#include "validation/support/memory.h"

enum { MAX_SET_DEPTH = 32, MAX_SPENT = 64 << 20, MEMBER_COST = 64 };

struct walk {
    struct reading *reading;
    struct members *members;
    const struct yaml_node *open[MAX_SET_DEPTH]; /* the sets that are being expanded */
    int depth;
};

struct member member_of(const struct reading *reading, const struct yaml_node *node)
{
    return (struct member){node, reading->source, node->line};
}

static bool find_set(struct member use, struct member *set, struct problem *problem)
{
    const char *name = use.node->text + 1;
    for (int i = 0; i < use.source->scope_count; i++) {
        const struct source *source = use.source->scope[i];
        *set = (struct member){yaml_get(source->sets, name), source, use.line};
        if (set->node)
            return true;
    }
    struct suggestion suggestion = suggestion_for(name);
    for (int i = 0; i < use.source->scope_count; i++) {
        const struct yaml_node *sets = use.source->scope[i]->sets;
        for (int j = 0; sets && j < sets->count; j++)
            suggestion_consider(&suggestion, sets->pairs[j].key->text);
    }
    problem_set(problem, "unknown set \"%.80s\"", name);
    if (!suggestion_append(&suggestion, problem))
        problem_append(problem, " (define it under `sets`, or `include` a file that does)");
    return FAIL_AT_NODE(problem, use.node);
}

static bool expand(struct walk *walk, struct member value, const char *what);

static bool expand_set(struct walk *walk, struct member use)
{
    struct problem *problem = walk->reading->problem;
    struct member set = {0};
    if (!find_set(use, &set, problem))
        return false;
    for (int i = 0; i < walk->depth; i++)
        if (walk->open[i] == set.node)
            return FAIL_NODE(problem, use.node, "a cycle of sets: %.80s contains itself",
                             use.node->text);
    if (walk->depth == MAX_SET_DEPTH)
        return FAIL_NODE(problem, use.node, "sets are nested more than %d deep", MAX_SET_DEPTH);
    walk->open[walk->depth++] = set.node;
    const bool ok = expand(walk, set, use.node->text);
    walk->depth--;
    return ok;
}

static void append(struct members *members, struct member member)
{
    if (members->count == members->capacity) {
        members->capacity = 2 * members->capacity + 4;
        members->at = resized(members->at, members->capacity, sizeof *members->at);
    }
    members->at[members->count++] = member;
}

/* In [0,5, 1,5] the commas are of two kinds, so some may be decimal. */
static void note_doubtful_comma(const struct yaml_node *list, struct members *members)
{
    int last = 0;
    bool spaced = false;
    for (int i = 1; i < yaml_length(list); i++) {
        const struct yaml_node *before = list->items[i - 1], *item = list->items[i];
        if (item->glued && (before->glued || strchr(before->text, '.') || strchr(item->text, '.')))
            return;
        spaced |= !item->glued;
        last = item->glued ? i : last;
    }
    if (last && spaced) {
        members->doubtful[0] = list->items[last - 1];
        members->doubtful[1] = list->items[last];
    }
}

static bool expand(struct walk *walk, struct member value, const char *what)
{
    struct reading *reading = walk->reading;
    if (!yaml_length(value.node))
        return FAIL_NODE(reading->problem, value.node, "%.80s is an empty sequence", what);
    walk->members->from_sequence |= value.node->kind == YAML_SEQUENCE;
    note_doubtful_comma(value.node, walk->members);

    for (int i = 0; i < yaml_length(value.node); i++) {
        const struct yaml_node *node = yaml_item(value.node, i);
        const struct member member = {node, value.source,
                                      value.source == reading->source ? node->line : value.line};
        if (node->kind != YAML_SEQUENCE && !yaml_expect(node, YAML_SCALAR, what, reading->problem))
            return false;
        reading->spent += MEMBER_COST + strlen(node->text);
        if (reading->spent > MAX_SPENT)
            return FAIL_NODE(reading->problem, node,
                             "with its sets expanded, the dataset is larger than %d MiB",
                             MAX_SPENT >> 20);
        if (node->text[0] != '$')
            append(walk->members, member);
        else if (!expand_set(walk, member))
            return false;
    }
    return true;
}

bool sets_expand(struct reading *reading, struct member value, const char *what,
                 struct members *members)
{
    *members = (struct members){0};
    struct walk walk = {.reading = reading, .members = members};
    return expand(&walk, value, what);
}

bool sets_check(struct reading *reading)
{
    const struct yaml_node *sets = reading->source->sets;
    bool ok = true;
    for (int i = 0; ok && sets && i < sets->count; i++) {
        const struct yaml_pair set = sets->pairs[i];
        if (set.key->text[0] == '$')
            return FAIL_NODE(reading->problem, set.key, "name the set without its $: \"%.80s\"",
                             set.key->text + 1);
        struct members members;
        ok = sets_expand(reading, member_of(reading, set.value), set.key->text, &members);
        free(members.at);
    }
    return ok;
}
