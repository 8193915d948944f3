/* A YAML document as a small tree in which every scalar is text, and every node knows its place. */
#ifndef VALIDATION_YAML_H
#define VALIDATION_YAML_H

#include "validation/support/problem.h"

/* All but the first are counted with aliases expanded, so a walk of the tree is bounded too. */
enum {
    YAML_MAX_BYTES = 4 << 20,
    YAML_MAX_DEPTH = 32,
    YAML_MAX_NODES = 1000000,
    YAML_MAX_TEXT = 16 << 20
};

struct yaml_pair {
    const struct yaml_node *key; /* a scalar, unique in its map */
    const struct yaml_node *value;
};

struct yaml_node {
    enum yaml_kind { YAML_SCALAR, YAML_SEQUENCE, YAML_MAP } kind;
    const char *file;
    int line;
    const char *text; /* of a scalar; "" otherwise */
    bool plain;       /* a scalar that is neither quoted nor a block */
    bool glued; /* plain, and only a comma parts its digits from those before, as the 5 in [0,5] */
    int count;  /* of items or of pairs */
    const struct yaml_node **items; /* of a sequence */
    struct yaml_pair *pairs;        /* of a map, in file order */
};

/* Both give the root, or NULL with a problem that starts with the name. Nothing that is passed in
 * need outlast the call. */
struct yaml_node *yaml_parse(const char *name, const char *text, size_t length,
                             struct problem *problem);
struct yaml_node *yaml_read_file(const char *path, struct problem *problem);
void yaml_tree_free(struct yaml_node *root);

/* What a file has taken of YAML_MAX_BYTES and YAML_MAX_NODES. */
size_t yaml_tree_bytes(const struct yaml_node *root);
int yaml_tree_nodes(const struct yaml_node *root);

/* The value of a key. NULL if it has none, or if `map` is NULL or no map. */
const struct yaml_node *yaml_get(const struct yaml_node *map, const char *key);

/* Any node as a list: NULL is empty, and what is not a sequence is its own only item. */
int yaml_length(const struct yaml_node *node);
const struct yaml_node *yaml_item(const struct yaml_node *node, int index);

/* `what` names the node in the problem. No value at all is of no kind. */
bool yaml_expect(const struct yaml_node *node, enum yaml_kind kind, const char *what,
                 struct problem *problem);

/* Refuses a key that is not in `known`, which ends with NULL, and names the nearest that is. */
bool yaml_check_keys(const struct yaml_node *map, const char *const known[],
                     struct problem *problem);

/* FAIL and FAIL_AT, with the node's file and line. */
#define FAIL_AT_NODE(problem, node) FAIL_AT(problem, "%s:%d", (node)->file, (node)->line)
#define FAIL_NODE(problem, node, ...) \
    (problem_set(problem, __VA_ARGS__), FAIL_AT_NODE(problem, node))

#endif
