#include "validation/dataset/yaml.h"

#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include <yaml.h>

#include "validation/support/input.h"
#include "validation/support/memory.h"
#include "validation/support/typing.h"

/* An alias shares the node of its anchor, so nodes are owned by a chain that starts at the root. */
struct node {
    struct yaml_node visible;
    struct node *next;
    char *name;        /* of the file, in the root */
    size_t file_bytes; /* likewise */
    char *text, *anchor;
    struct yaml_pair *sorted;
    int weight, height; /* the nodes and levels that it expands to; no weight until it is whole */
    size_t bytes;       /* of the text that it expands to */
};

struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *text;
    size_t length;
    char *name;
    struct node *first, **last;
    void *anchors; /* a search tree of nodes */
    int weight;
    size_t bytes;
    yaml_mark_t digits_end; /* of the latest plain scalar that ends in a digit */
    struct problem *problem;
};

#define FAIL_HERE(reader, ...)                    \
    (problem_set((reader)->problem, __VA_ARGS__), \
     FAIL_AT((reader)->problem, "%s:%zu", (reader)->name, (reader)->event.start_mark.line + 1))

/* libyaml says what its scanner met, which is seldom what the writer did wrong. */
static const char *advice_for(const yaml_parser_t *parser)
{
    static const struct {
        const char *symptom, *advice;
    } known[] = {
        {"cannot start any token", "indent with spaces, and quote text that starts with @, % or `"},
        {"scanning a block scalar", "quote text that starts with !, | or >"},
        {"UTF-", "save the file as UTF-8"},
        {"control characters", "save the file as plain text, in UTF-8"},
        {"a tag", "quote text that starts with !"},
        {"mapping values",
         "check the indentation, and that a plain space follows each key's colon"},
    };
    for (int i = 0; i < COUNT(known); i++)
        if ((parser->problem && strstr(parser->problem, known[i].symptom)) ||
            (parser->context && strstr(parser->context, known[i].symptom)))
            return known[i].advice;
    return NULL;
}

static bool syntax_error(const struct reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    size_t line = parser->problem_mark.line + 1;
    /* The decoder runs ahead of the scanner, and knows only an offset. */
    if (parser->error == YAML_READER_ERROR)
        for (size_t i = 0; i < parser->problem_offset && i < reader->length; i++)
            line += reader->text[i] == '\n';
    problem_set(reader->problem, "%s", parser->problem ? parser->problem : "out of memory");
    const char *advice = advice_for(parser);
    if (advice)
        problem_append(reader->problem, " (%s)", advice);
    else if (parser->context)
        problem_append(reader->problem, " (%s, from line %zu)", parser->context,
                       parser->context_mark.line + 1);
    return FAIL_AT(reader->problem, "%s:%zu", reader->name, line);
}

static bool advance(struct reader *reader)
{
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || syntax_error(reader);
}

static int compare_anchors(const void *a, const void *b)
{
    return strcmp(((const struct node *)a)->anchor, ((const struct node *)b)->anchor);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const struct yaml_pair *)a)->key->text,
                  ((const struct yaml_pair *)b)->key->text);
}

static bool within_limits(struct reader *reader, int weight, size_t bytes, int depth)
{
    if (depth > YAML_MAX_DEPTH)
        return FAIL_HERE(reader, "nested more than %d deep", YAML_MAX_DEPTH);
    reader->weight += weight;
    reader->bytes += bytes;
    if (reader->bytes > YAML_MAX_TEXT)
        return FAIL_HERE(reader, "more than %d MiB of text, with aliases expanded",
                         YAML_MAX_TEXT >> 20);
    return reader->weight <= YAML_MAX_NODES ||
           FAIL_HERE(reader, "more than %d nodes, with aliases expanded", YAML_MAX_NODES);
}

static bool read_alias(struct reader *reader, int depth, struct node **node)
{
    const struct node probe = {.anchor = (char *)reader->event.data.alias.anchor};
    struct node *const *found = tfind(&probe, &reader->anchors, compare_anchors);
    if (!found)
        return FAIL_HERE(reader, "the alias *%.80s has no anchor before it", probe.anchor);
    *node = *found;
    if (!(*node)->weight)
        return FAIL_HERE(reader, "the alias *%.80s is inside its own anchor", probe.anchor);
    return within_limits(reader, (*node)->weight, (*node)->bytes, depth + (*node)->height);
}

static bool start_node(struct reader *reader, enum yaml_kind kind, const yaml_char_t *anchor,
                       const yaml_char_t *tag, struct node *node)
{
    node->visible = (struct yaml_node){.kind = kind,
                                       .file = reader->name,
                                       .line = (int)reader->event.start_mark.line + 1,
                                       .text = ""};
    if (anchor) {
        node->anchor = must(strdup((const char *)anchor));
        /* A later anchor of the same name replaces the earlier one. */
        *(struct node **)must(tsearch(node, &reader->anchors, compare_anchors)) = node;
    }
    /* To ignore tags would be to drop the first word of `where: !x.rank || by`. */
    return !tag || !strcmp((const char *)tag, YAML_STR_TAG) ||
           FAIL_HERE(reader, "tags are not supported; quote text that starts with !");
}

static bool ends_in_digit(const struct yaml_node *node)
{
    return node->plain && *node->text && isdigit((unsigned char)strchr(node->text, 0)[-1]);
}

static bool read_scalar(struct reader *reader, struct node *node)
{
    const yaml_event_t *event = &reader->event;
    if (!start_node(reader, YAML_SCALAR, event->data.scalar.anchor, event->data.scalar.tag, node))
        return false;
    node->visible.text = node->text = must(strdup((const char *)event->data.scalar.value));
    node->visible.plain = event->data.scalar.plain_implicit;
    node->visible.glued = node->visible.plain && isdigit((unsigned char)*node->text) &&
                          reader->digits_end.index &&
                          reader->digits_end.line == event->start_mark.line &&
                          reader->digits_end.index + 1 == event->start_mark.index;
    if (ends_in_digit(&node->visible))
        reader->digits_end = event->end_mark;
    return strlen(node->text) == event->data.scalar.length ||
           FAIL_HERE(reader, "text may not hold a NUL character");
}

/* Turns items that alternate between keys and values into pairs. */
static bool finish_map(struct node *node, struct problem *problem)
{
    struct yaml_node *map = &node->visible;
    map->count /= 2;
    map->pairs = zeroed(map->count, sizeof *map->pairs);
    node->sorted = zeroed(map->count, sizeof *node->sorted);
    for (int i = 0; i < map->count; i++) {
        const struct yaml_pair pair = {map->items[2 * i], map->items[2 * i + 1]};
        if (!yaml_expect(pair.key, YAML_SCALAR, "a key", problem))
            return false;
        if (i && pair.key->glued && !*pair.value->text)
            return FAIL_NODE(problem, pair.key,
                             "%.80s: within { }, the comma in %.40s,%.40s ends the value; write a "
                             "decimal point, or put a list in quotes",
                             map->pairs[i - 1].key->text, map->pairs[i - 1].value->text,
                             pair.key->text);
        map->pairs[i] = node->sorted[i] = pair;
    }
    qsort(node->sorted, map->count, sizeof *node->sorted, compare_keys);
    for (int i = 1; i < map->count; i++) {
        const struct yaml_node *a = node->sorted[i - 1].key, *b = node->sorted[i].key;
        if (!strcmp(a->text, b->text))
            return FAIL_NODE(problem, a->line > b->line ? a : b,
                             "repeated key \"%.80s\" (it is also on line %d)", a->text,
                             a->line > b->line ? b->line : a->line);
    }
    return true;
}

static bool finish_sequence(const struct yaml_node *list, struct problem *problem)
{
    for (int i = 1; i < list->count; i++) {
        if (!list->items[i]->glued)
            continue;
        char pair[128];
        snprintf(pair, sizeof pair, "%.60s,%.60s", list->items[i - 1]->text, list->items[i]->text);
        if (!check_commas(pair, problem))
            return FAIL_AT_NODE(problem, list->items[i]);
    }
    return true;
}

static bool read_node(struct reader *reader, int depth, struct node **result);

static bool read_children(struct reader *reader, int depth, struct node *node)
{
    struct yaml_node *parent = &node->visible;
    node->height = 1;
    for (int capacity = 0; advance(reader);) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return finish_sequence(parent, reader->problem);
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return finish_map(node, reader->problem);
        struct node *child;
        if (!read_node(reader, depth + 1, &child))
            return false;
        if (parent->count == capacity) {
            capacity = 2 * capacity + 4;
            parent->items = resized(parent->items, capacity, sizeof(struct yaml_node *));
        }
        parent->items[parent->count++] = &child->visible;
        if (node->height <= child->height)
            node->height = child->height + 1;
    }
    return false;
}

static bool read_node(struct reader *reader, int depth, struct node **result)
{
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, depth, result);

    const int weight_before = reader->weight;
    const size_t bytes_before = reader->bytes;
    const bool scalar = event->type == YAML_SCALAR_EVENT;
    if (!within_limits(reader, 1, scalar ? event->data.scalar.length : 0, depth + !scalar))
        return false;
    struct node *node = *result = *reader->last = zeroed(1, sizeof *node);
    reader->last = &node->next;

    bool ok;
    if (scalar)
        ok = read_scalar(reader, node);
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        ok = start_node(reader, YAML_SEQUENCE, event->data.sequence_start.anchor,
                        event->data.sequence_start.tag, node) &&
             read_children(reader, depth, node);
    else
        ok = start_node(reader, YAML_MAP, event->data.mapping_start.anchor,
                        event->data.mapping_start.tag, node) &&
             read_children(reader, depth, node);
    node->weight = reader->weight - weight_before;
    node->bytes = reader->bytes - bytes_before;
    return ok;
}

/* Steps over the start of the stream or of a document, or over the end of a document. */
static bool advance_twice(struct reader *reader)
{
    const bool first = advance(reader);
    return first && advance(reader);
}

static bool read_document(struct reader *reader)
{
    /* libyaml compares each of these with all before it, and gives no event until it has. */
    static const char directive[] = "\n%TAG";
    if (memmem(reader->text, reader->length, directive, strlen(directive)))
        return FAIL(reader->problem, "%s: tags are not supported; remove each %%TAG line",
                    reader->name);
    if (!advance_twice(reader))
        return false;
    if (reader->event.type == YAML_STREAM_END_EVENT)
        return FAIL(reader->problem, "%s:1: the file is empty", reader->name);
    struct node *root;
    if (!advance(reader) || !read_node(reader, 0, &root) || !advance_twice(reader))
        return false;
    return reader->event.type == YAML_STREAM_END_EVENT ||
           FAIL_HERE(reader, "a second document starts here; a file may hold only one");
}

static void keep_node(void *node)
{
    (void)node;
}

struct yaml_node *yaml_parse(const char *name, const char *text, size_t length,
                             struct problem *problem)
{
    if (length > YAML_MAX_BYTES) {
        problem_set(problem, "%s: larger than the limit of %d MiB", name, YAML_MAX_BYTES >> 20);
        return NULL;
    }
    struct reader reader = {.text = text, .length = length, .problem = problem};
    reader.name = must(strdup(name));
    reader.last = &reader.first;
    must(yaml_parser_initialize(&reader.parser) ? &reader : NULL);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, length);
    const bool ok = read_document(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    tdestroy(reader.anchors, keep_node);
    if (ok && reader.first) {
        reader.first->name = reader.name;
        reader.first->file_bytes = length;
        return &reader.first->visible;
    }
    yaml_tree_free((struct yaml_node *)reader.first);
    free(reader.name);
    return NULL;
}

struct yaml_node *yaml_read_file(const char *path, struct problem *problem)
{
    size_t length = 0;
    char *text = input_read(path, YAML_MAX_BYTES, &length, problem);
    struct yaml_node *root = text ? yaml_parse(path, text, length, problem) : NULL;
    free(text);
    return root;
}

size_t yaml_tree_bytes(const struct yaml_node *root)
{
    return ((const struct node *)root)->file_bytes;
}

int yaml_tree_nodes(const struct yaml_node *root)
{
    return ((const struct node *)root)->weight;
}

void yaml_tree_free(struct yaml_node *root)
{
    for (struct node *node = (struct node *)root, *next; node; node = next) {
        next = node->next;
        free(node->visible.items);
        free(node->visible.pairs);
        free(node->name);
        free(node->text);
        free(node->anchor);
        free(node->sorted);
        free(node);
    }
}

const struct yaml_node *yaml_get(const struct yaml_node *map, const char *key)
{
    if (!map || map->kind != YAML_MAP)
        return NULL;
    const struct yaml_pair probe = {.key = &(struct yaml_node){.text = key}};
    const struct yaml_pair *pair =
        bsearch(&probe, ((const struct node *)map)->sorted, map->count, sizeof probe, compare_keys);
    return pair ? pair->value : NULL;
}

int yaml_length(const struct yaml_node *node)
{
    return !node ? 0 : node->kind == YAML_SEQUENCE ? node->count : 1;
}

const struct yaml_node *yaml_item(const struct yaml_node *node, int index)
{
    return node->kind == YAML_SEQUENCE ? node->items[index] : node;
}

bool yaml_expect(const struct yaml_node *node, enum yaml_kind kind, const char *what,
                 struct problem *problem)
{
    static const char *const kinds[] = {"a single value", "a sequence", "a map"};
    if (node->plain && !node->text[0])
        return FAIL_NODE(problem, node, "%.80s has no value", what);
    return node->kind == kind || FAIL_NODE(problem, node, "%.80s must be %s, not %s", what,
                                           kinds[kind], kinds[node->kind]);
}

bool yaml_check_keys(const struct yaml_node *map, const char *const known[],
                     struct problem *problem)
{
    for (int i = 0; i < map->count; i++) {
        const struct yaml_node *key = map->pairs[i].key;
        struct suggestion suggestion = suggestion_for(key->text);
        const char *const *word = known;
        for (; *word && strcmp(*word, key->text) != 0; word++)
            suggestion_consider(&suggestion, *word);
        if (*word)
            continue;
        problem_set(problem, "unknown key \"%.80s\"", key->text);
        if (!suggestion_append(&suggestion, problem))
            for (word = known; *word; word++)
                problem_append(problem, "%s%s", word == known ? "; the keys here are " : ", ",
                               *word);
        return FAIL_AT_NODE(problem, key);
    }
    return true;
}
