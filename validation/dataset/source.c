#include "validation/dataset/source.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "validation/support/memory.h"
#include "validation/support/path.h"
#include "validation/support/shipped.h"

enum { FORMAT = 1 };

#define TOO_MANY_FILES "a dataset may be made of at most %d files"

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static struct yaml_node *read_shipped(const char *name, struct problem *problem)
{
    struct suggestion suggestion = suggestion_for(last_part(name));
    for (const struct shipped_file *file = shipped_files; file->name; file++) {
        if (!strcmp(file->name, name))
            return yaml_parse(name, file->text, strlen(file->text), problem);
        suggestion_consider(&suggestion, last_part(file->name));
    }
    problem_set(problem, "%s: no such file is shipped with twinop", name);
    suggestion_append(&suggestion, problem);
    return NULL;
}

static bool check_format(const struct yaml_node *root, bool required, struct problem *problem)
{
    const struct yaml_node *format = yaml_get(root, "format");
    if (!format)
        return !required || FAIL_NODE(problem, root, "a dataset needs \"format: %d\"", FORMAT);
    if (!yaml_expect(format, YAML_SCALAR, "format", problem))
        return false;
    char *end;
    const long number = strtol(format->text, &end, 10);
    if (*end || number < FORMAT)
        return FAIL_NODE(problem, format, "format must be %d, not \"%.80s\"", FORMAT, format->text);
    return number == FORMAT ||
           FAIL_NODE(problem, format, "format %.80s needs a newer twinop; this one reads format %d",
                     format->text, FORMAT);
}

static bool check_top_level(struct source *source, bool named, struct problem *problem)
{
    static const char *const keys[] = {"format", "op",        "sets",      "include", "sweeps",
                                       "kernel", "reference", "tolerance", NULL};
    const struct yaml_node *root = source->root;
    static const char *const blocks[] = {"kernel", "reference", "tolerance"};
    for (int i = 0; !named && i < COUNT(blocks); i++)
        if (yaml_get(root, blocks[i]))
            return FAIL_NODE(problem, yaml_get(root, blocks[i]),
                             "an included file gives only its sets, so its %s would be ignored; a "
                             "sweep can name a dataset's kernel as `kernel: FILE`",
                             blocks[i]);
    source->sets = yaml_get(root, "sets");
    /* A later format may have keys that this one lacks, but a misspelt "format" is not missing. */
    return yaml_expect(root, YAML_MAP, "a dataset", problem) &&
           check_format(root, false, problem) && yaml_check_keys(root, keys, problem) &&
           check_format(root, named, problem) &&
           (!source->sets || yaml_expect(source->sets, YAML_MAP, "sets", problem));
}

static void widen_scope(struct source *source, const struct source *included)
{
    for (int i = 0; i < included->scope_count; i++) {
        int at = 0;
        while (at < source->scope_count && source->scope[at] != included->scope[i])
            at++;
        if (at == source->scope_count)
            source->scope[source->scope_count++] = included->scope[i];
    }
}

static bool check_total(const struct sources *sources, struct problem *problem)
{
    size_t bytes = 0;
    int nodes = 0;
    for (int i = 0; i < sources->count; i++) {
        bytes += yaml_tree_bytes(sources->files[i].root);
        nodes += yaml_tree_nodes(sources->files[i].root);
    }
    return (bytes <= YAML_MAX_BYTES && nodes <= YAML_MAX_NODES) ||
           FAIL(problem, "with all that it includes, a dataset may have %d MiB and %d nodes",
                YAML_MAX_BYTES >> 20, YAML_MAX_NODES);
}

/* Finds the file among those already read, or else reads it, without what it includes. */
static struct source *open_source(struct sources *sources, const char *path, bool shipped,
                                  struct problem *problem)
{
    char *identity = shipped ? NULL : realpath(path, NULL);
    if (!identity) /* a pipe has no real path */
        identity = formatted("%s%s", shipped ? SHIPPED_PREFIX : "", path);
    for (int i = 0; i < sources->count; i++)
        if (!strcmp(sources->files[i].identity, identity)) {
            free(identity);
            return &sources->files[i];
        }
    if (sources->count == MAX_SOURCES) {
        free(identity);
        problem_set(problem, TOO_MANY_FILES, MAX_SOURCES);
        return NULL;
    }
    struct source *source = &sources->files[sources->count++];
    char *copy = must(strdup(path));
    source->directory = must(strdup(dirname(copy)));
    free(copy);
    source->identity = identity;
    source->shipped = shipped;
    source->root = shipped ? read_shipped(path, problem) : yaml_read_file(path, problem);
    return source->root && check_total(sources, problem) ? source : NULL;
}

static struct source *open_included(struct sources *sources, const struct source *from,
                                    const char *name, struct problem *problem)
{
    const bool prefixed = !strncmp(name, SHIPPED_PREFIX, strlen(SHIPPED_PREFIX));
    char *path = prefixed ? formatted(SHIPPED_FOLDER "%s", name + strlen(SHIPPED_PREFIX))
                          : path_within(from->directory, name);
    struct source *source = open_source(sources, path, prefixed || from->shipped, problem);
    free(path);
    return source;
}

static bool complete_source(struct sources *sources, struct source *source, struct problem *problem)
{
    source->scope[source->scope_count++] = source;
    if (!check_top_level(source, source == sources->files, problem))
        return false;
    const struct yaml_node *names = yaml_get(source->root, "include");
    if (names && !yaml_length(names))
        return FAIL_NODE(problem, names, "include is an empty sequence");
    if (yaml_length(names) > MAX_SOURCES)
        return FAIL_NODE(problem, names, TOO_MANY_FILES, MAX_SOURCES);
    for (int i = 0; i < yaml_length(names); i++) {
        const struct yaml_node *name = yaml_item(names, i);
        if (!yaml_expect(name, YAML_SCALAR, "include", problem))
            return false;
        struct source *included = open_included(sources, source, name->text, problem);
        if (!included)
            return FAIL_AT_NODE(problem, name);
        if (!included->complete && included->scope_count)
            return FAIL_NODE(problem, name, "a cycle of includes: %s includes itself",
                             included->root->file);
        if (!included->complete && !complete_source(sources, included, problem))
            return false;
        widen_scope(source, included);
    }
    source->complete = true;
    return true;
}

bool sources_read(struct sources *sources, const char *name, bool shipped, struct problem *problem)
{
    struct source *source = open_source(sources, name, shipped, problem);
    return source && complete_source(sources, source, problem);
}

void sources_free(struct sources *sources)
{
    for (int i = 0; i < sources->count; i++) {
        yaml_tree_free(sources->files[i].root);
        free(sources->files[i].identity);
        free(sources->files[i].directory);
    }
}
